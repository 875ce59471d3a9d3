"""Read only the quotes and brackets of a text that does not parse, and guess which of them is left open."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from contract.code.syntax import blank

_CALL = re.compile(rb"(?<=\w)\(")
_LONG_QUOTES = (b'"""', b"'''", b"`")
_CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}"}
# Near enough for every language, since the parser judges each guess.
_TOKEN = re.compile(
    rb"""(?P<long>"{3}|'{3}|`).*?(?:(?P=long)|(?P<endless>\Z))
    | /\*.*?(?:\*/|\Z) | (?://|(?<!\S)\#(?:\s|define))(?:\\\n|[^\n])*+
    | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | (?P<lone>["'])[^\n]*
    | \n(?P<indent>[ \t]*+)(?=[^\s\#/])
    | (?P<opener>[(\[{]) | (?P<closer>[)\]}])""",
    re.DOTALL | re.VERBOSE,
)


class Mending(NamedTuple):
    """It keeps the length of the text, and so every offset."""

    culprit: int
    start: int
    replacement: bytes

    @classmethod
    def of_line(cls, text: bytes, offset: int) -> Mending:
        start = text.rfind(b"\n", 0, offset) + 1
        return cls(offset, start, blank(text[start:].partition(b"\n")[0]))

    def applied_to(self, text: bytes) -> bytes:
        return text[: self.start] + self.replacement + text[self.start + len(self.replacement) :]


class Punctuation:
    def __init__(self, text: bytes) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(text))
        brackets = Counter(token["opener"] or token["closer"] for token in self._tokens)
        self.unclosed = [opener for opener, closer in _CLOSERS.items() if brackets[opener] > brackets[closer]]
        odd = [quote for quote in _LONG_QUOTES if (text.count(quote) - text.count(b"\\" + quote)) % 2]
        # Otherwise the odd one stands in a comment or a string.
        is_astray = any(token["lone"] or token["endless"] is not None for token in self._tokens)
        swapped = {token["long"] for token in self._tokens if token["long"] and _ends_amiss(token)}
        self.unpaired = swapped.union(odd if is_astray else ())

    def calls(self) -> list[int]:
        """The offset of each bracket that follows a name, in what may be code. Definitions have one too."""
        code = (token for token in self._tokens if token["opener"] or token["long"] in self.unpaired)
        return [call.start() for token in code for call in _CALL.finditer(self._text, *token.span())]

    def mendings(self) -> Iterator[Mending]:
        """The likelier first."""
        text = self._text
        for token in self._tokens:
            if token["long"] in self.unpaired and b"\n" in token[0] and _CALL.search(token[0]):
                yield Mending.of_line(text, token.start())
        for opener, end in self._left_open():
            if opener[0] in self.unclosed:
                yield Mending(opener.start(), end, _CLOSERS[opener[0]])
                yield Mending.of_line(text, opener.start())
        yield from (Mending.of_line(text, token.start()) for token in self._tokens if token["lone"])

    def _left_open(self) -> Iterator[tuple[re.Match[bytes], int]]:
        """Each bracket that is still open where the indentation says that it is over, with that place."""
        opened: list[tuple[re.Match[bytes], int]] = []
        indent = 0
        for token in self._tokens:
            if token["opener"]:
                opened.append((token, indent))
            elif token["closer"] and opened:
                if _CLOSERS[opened[-1][0][0]] != token[0]:
                    yield opened.pop()[0], token.start() - 1
                del opened[-1:]
            elif token["indent"] is not None:
                indent = len(token["indent"])
                closes = self._text[token.end()] in b")]}"
                while opened and opened[-1][1] >= indent + closes:
                    yield opened.pop()[0], token.start()
        yield from ((opener, len(self._text) - 1) for opener, _ in opened)


def _ends_amiss(string: re.Match[bytes]) -> bool:
    """What ends it runs into a word, and so was meant to start another."""
    return b"\n" in string[0] and string.string[string.end() : string.end() + 1].isalpha()
