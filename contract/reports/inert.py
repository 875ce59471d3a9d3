"""Pieces of Markdown in which text from the scanned tree stays text.

Backslashes would not do: code hosts find mentions, references and addresses after they have rendered
them away. They leave code spans alone.
"""

import re
from collections.abc import Sequence

from contract.reports.page import printable

_OPENING, _CLOSING = "(\"'", "\"'.,;:?"
_PLAIN_WORD = re.compile(r"[^\W_]+(?:(?:[-'/]|[.,](?=\d))[^\W_]+)*%?\)?|")
_PIECE = re.compile(r"(\(?)`([^`]+)`([).,;:]*)(?!\S)|\S+")
_BRACKETED = re.compile(r"\(([^()]+)\)")
_BACKTICKS = re.compile("`+")


def prose(text: str) -> str:
    """For the middle of a line. Each word that could mean something to a renderer is set as code."""
    pieces = _PIECE.finditer(" ".join(text.split()))
    return " ".join(piece[1] + code(piece[2]) + piece[3] if piece[2] else _word(piece[0]) for piece in pieces)


def code(text: str) -> str:
    text = printable(text)
    fence = _fence(text, least=1)
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"


def code_block(lines: Sequence[str]) -> str:
    text = "\n".join(map(printable, lines))
    fence = _fence(text, least=3)
    return f"{fence}\n{text}\n{fence}"


def _word(word: str) -> str:
    bare = word.rstrip(_CLOSING)
    if _PLAIN_WORD.fullmatch(bare.lstrip(_OPENING)):
        return word
    bare = word.rstrip(".,;:")
    bracketed = _BRACKETED.fullmatch(bare)
    return (f"({code(bracketed[1])})" if bracketed else code(bare)) + word[len(bare) :]


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
