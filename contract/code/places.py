"""Turn the IR's byte spans into what a person sees: lines, columns, tokens and enclosing symbols."""

from __future__ import annotations

import bisect
import itertools
import re

from contract.code import ir
from contract.code.program import Program, file_of
from contract.finding import Place

# Strings come first, so that a comment marker inside one is not taken for a comment.
_TOKEN = re.compile(
    r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?:#|//)[^\n]*|/\*.*?\*/|(\w+|[^\s,;()\\])""", re.DOTALL
)
_LAYOUT = re.compile(
    rb"""
    "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n])*+' | (?:\#|//)[^\n]*
    | (?P<body> => | (?:\)|->)[^\n(){},=]{0,80}+\{(?=[ \t]*+\n) )
    | (?P<opens> [(\[{] ) | (?P<closes> [)\]}] ) | (?P<ends> \n(?!\s{0,200}+\.) )
    """,
    re.VERBOSE,
)


class Places:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._sources: dict[str, tuple[bytes, list[int]]] = {}
        self._definitions: dict[str, list[tuple[ir.Span, str]]] = {}

    def place(self, path: str, at: ir.Span) -> Place:
        start, end = ir.offsets(at)
        return Place(file_of(path), *self._position(path, start), *self._position(path, end))

    def first_line(self, path: str, at: ir.Span) -> Place:
        """The place, cut off at the end of the line on which it starts."""
        return self.place(path, self.to_line_end(path, at))

    def to_line_end(self, path: str, at: ir.Span) -> ir.Span:
        start, end = ir.offsets(at)
        line_end = self._source(path)[0].find(b"\n", start, end)
        return at if line_end < 0 else ir.span(start, line_end)

    def heading(self, path: str, at: ir.Span) -> ir.Span:
        """The first line of a span as it would be if nothing were wrapped. It ends where a body begins."""
        (start, end), depth = ir.offsets(at), 0
        for found in _LAYOUT.finditer(self._source(path)[0], start, end):
            if found.lastgroup == "body" or (found.lastgroup == "ends" and depth <= 0):
                return ir.span(start, found.start())
            depth += (found.lastgroup == "opens") - (found.lastgroup == "closes")
        return at

    def tokens(self, path: str, at: ir.Span) -> list[str]:
        """The tokens there, less what a formatter changes: layout, comments, quotes, commas and brackets."""
        start, end = ir.offsets(at)
        text = self._source(path)[0][start:end].decode(errors="replace")
        return [string[1:-1] or other for string, other in _TOKEN.findall(text) if string or other]

    def symbol(self, path: str, at: ir.Span) -> str:
        """The innermost function or class round a span."""
        self._program.note(path)
        if path not in self._definitions:
            module = self._program.module(path)
            named: list[ir.Function | ir.Class] = [*module.functions, *module.classes]
            self._definitions[path] = sorted((definition.at, definition.symbol) for definition in named)
        start, end = ir.offsets(at)
        definitions = self._definitions[path]
        for index in reversed(range(bisect.bisect(definitions, (ir.span(start + 1, 0), "")))):
            extent, symbol = definitions[index]
            if ir.offsets(extent)[1] >= end:
                return symbol
        return ""

    def source(self, path: str) -> bytes:
        """The text that the spans of a file refer to."""
        return self._source(path)[0]

    def _position(self, path: str, offset: int) -> tuple[int, int]:
        source, line_starts = self._source(path)
        line = bisect.bisect(line_starts, offset)
        return line, len(source[line_starts[line - 1] : offset].decode(errors="replace")) + 1

    def _source(self, path: str) -> tuple[bytes, list[int]]:
        self._program.note(path)
        if path not in self._sources:
            source = self._program.target.text(file_of(path)).encode()
            lengths = (len(line) + 1 for line in source.split(b"\n")[:-1])
            self._sources[path] = source, list(itertools.accumulate(lengths, initial=0))
        return self._sources[path]
