"""Cut a template into literal text, prints and tags."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from contract.code import ir

# Kinds of piece that no tag can be named.
TEXT: Final = "<text>"
PRINT: Final = "<print>"

STRING: Final = rb""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'"""
_DEEPEST_BRACES = 6


def _code(braces: int) -> bytes:
    """Code up to its closing delimiter. It stops at a further opening one, which keeps the search linear."""
    nested = rb"|\{(?![{%#])" + _code(braces - 1) + rb"\}" if braces else b""
    return rb"""(?:[^"'{}%\\]++|%(?!\})|""" + STRING + nested + rb")*+"


# Django does not pair quotes or braces, but keeps each tag on one line.
_CODE = _code(_DEEPEST_BRACES) + rb"|(?:[^{\n]|\{(?![{%]))*?"
_DELIMITED = re.compile(
    rb"\{(?:\{[-+]?(?P<print>" + _CODE + rb")\}\}"
    rb"|%[-+]?\s*+(?P<name>\w*+)(?P<tag>" + _CODE + rb")%\}"
    rb"|#(?:[^#{]++|#(?!\})|\{(?!#))*+#\})",
    re.DOTALL,
)
_UNPARSED_UNTIL = {
    name: re.compile(rb"\{%%[-+]?\s*end%b\b[^{}%%]*%%\}" % name.encode())
    for name in ("raw", "verbatim", "comment")
}


class Piece(NamedTuple):
    """`kind` is TEXT, PRINT or a tag's name. `start` and `end` bound the text or code, `at` the whole."""

    kind: str
    start: int
    end: int
    at: ir.Span = 0


def cut(source: bytes) -> Iterator[Piece]:
    unparsed_until = dict(_UNPARSED_UNTIL)
    position = 0
    while found := _DELIMITED.search(source, position):
        if found.start() > position:
            yield Piece(TEXT, position, found.start())
        position = found.end()
        if found.lastgroup is None:
            continue
        kind = PRINT if found.lastgroup == "print" else found["name"].decode()
        if kind not in unparsed_until:
            start, end = found.span(found.lastgroup)
            trims_space = end > start and source[end - 1] in b"-+"
            yield Piece(kind, start, end - trims_space, ir.span(*found.span()))
        elif closing := unparsed_until[kind].search(source, position):
            if kind != "comment":
                yield Piece(TEXT, position, closing.start())
            position = closing.end()
        else:
            del unparsed_until[kind]
    yield Piece(TEXT, position, len(source))
