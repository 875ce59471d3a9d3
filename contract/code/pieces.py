"""Cut a file into pieces that can be read alone: functions, a class's own lines, top-level statements."""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from contract.code import ir
from contract.code.terms import terms_in

MAX_PIECE_BYTES = 6_000
MAX_LINE_LENGTH = 1_000
# For a line's number, where it is shown.
GUTTER_BYTES = 14

_PREAMBLE = re.compile(r"\s*(?:#|//|/\*|\*|@)")


class Extent(NamedTuple):
    """The lines of a definition or a statement."""

    first: int
    last: int
    kind: Literal["class", "function", "statement"]
    name: str = ""
    symbol: str = ""


@dataclass(frozen=True, slots=True, order=True)
class Piece:
    path: str
    first: int
    last: int
    size: int
    """In bytes as it is shown, with digits weighted."""


class CutFile:
    """No two pieces share a line, and each line that is not blank is in one."""

    def __init__(self, path: str, text: str, module: ir.Module | None) -> None:
        self.path = path
        self.lines = text.split("\n")
        encoded = text.encode().split(b"\n")
        self._starts = list(itertools.accumulate((len(line) + 1 for line in encoded[:-1]), initial=0))
        sizes = map(_size_of, self.lines)
        self._sizes = list(itertools.accumulate(sizes, initial=0))
        self.definitions = sorted(self._definitions(module), key=_outermost_first) if module else []
        self.frames: dict[Extent, list[Piece]] = {}
        """For each definition that was split, its own lines: those round what it holds."""
        self.holders: dict[Piece, Extent] = {}
        """The split definition that a piece lies in."""
        self.pieces: list[Piece] = []
        statements = self._statements(module) if module else ()
        self._cut(1, len(self.lines), sorted([*self.definitions, *statements], key=_outermost_first), None)
        self._firsts = [piece.first for piece in self.pieces]

    @property
    def has_functions(self) -> bool:
        return any(each.kind == "function" for each in self.definitions)

    def lines_of(self, at: ir.Span) -> tuple[int, int]:
        start, end = ir.offsets(at)
        return bisect.bisect(self._starts, start), bisect.bisect(self._starts, max(start, end - 1))

    def piece_at(self, line: int) -> Piece | None:
        return next(iter(self.pieces_in(line, line)), None)

    def pieces_in(self, first: int, last: int) -> list[Piece]:
        start, end = max(0, bisect.bisect(self._firsts, first) - 1), bisect.bisect(self._firsts, last)
        return [piece for piece in self.pieces[start:end] if piece.last >= first]

    def symbol_at(self, line: int) -> str:
        """The innermost function or class round a line."""
        return next(
            (each.symbol for each in reversed(self.definitions) if each.first <= line <= each.last), ""
        )

    def _definitions(self, module: ir.Module) -> Iterator[Extent]:
        for function in module.functions:
            yield Extent(*self.lines_of(function.at), "function", function.name, function.symbol)
        for class_ in module.classes:
            yield Extent(*self.lines_of(class_.at), "class", class_.name, class_.symbol)

    def _statements(self, module: ir.Module) -> Iterator[Extent]:
        """Those at top level, and those that keep a function together with the call that it is passed to."""
        for statement in module.namespace.body:
            yield from self._extent_of(statement, module)
        for class_ in module.classes:
            for statement in class_.namespace.body:
                if isinstance(statement, ir.Decorate):
                    yield from self._extent_of(statement, module)
        for function in module.functions:
            if self._size(*self.lines_of(function.at)) > MAX_PIECE_BYTES:
                for statement in function.body:
                    if any(isinstance(term.node, ir.Closure) for term in terms_in([statement], "", None)):
                        yield from self._extent_of(statement, module)

    def _extent_of(self, statement: ir.Node, module: ir.Module) -> Iterator[Extent]:
        spans = [term.at for term in terms_in([statement], "", None) if term.at]
        if isinstance(statement, ir.Decorate) and isinstance(statement.subject, ir.Closure):
            spans.append(module.functions[statement.subject.function].at)
        if lines := [line for at in spans for line in self.lines_of(at)]:
            yield Extent(min(lines), max(lines), "statement")

    def _cut(self, first: int, last: int, inside: Sequence[Extent], holder: Extent | None) -> None:
        position = first
        for group, end in _groups(inside):
            start = group[0].first
            while start > position and _PREAMBLE.match(self.lines[start - 2]):
                start -= 1
            self._add_rest(position, start - 1, holder)
            self._cut_group(start, end, group, holder)
            position = end + 1
        self._add_rest(position, last, holder)

    def _cut_group(self, first: int, last: int, group: Sequence[Extent], holder: Extent | None) -> None:
        """A class is always split, since its methods are called one by one."""
        definition = next((extent for extent in group if extent.kind != "statement"), None)
        is_class = definition is not None and definition.kind == "class"
        if self._size(first, last) <= MAX_PIECE_BYTES and not is_class:
            self._add(first, last, holder)
            return
        wrapper = definition if definition and 2 * _length(definition) > last - first else None
        outer = wrapper or max(group, key=_length)
        # What starts on the line that opens it, or ends on the line that closes it, stays with those lines.
        inner = [extent for extent in group if outer.first < extent.first and extent.last <= outer.last]
        self._cut(first, last, inner, wrapper or holder)

    def _add_rest(self, first: int, last: int, holder: Extent | None) -> None:
        while first <= last:
            if not self.lines[first - 1].strip():
                first += 1
                continue
            fitting = bisect.bisect(self._sizes, self._sizes[first - 1] + MAX_PIECE_BYTES) - 1
            end = min(last, max(first, fitting))
            while not self.lines[end - 1].strip():
                end -= 1
            piece = self._add(first, end, holder)
            if holder:
                self.frames.setdefault(holder, []).append(piece)
            first = end + 1

    def _add(self, first: int, last: int, holder: Extent | None) -> Piece:
        piece = Piece(self.path, first, last, self._size(first, last))
        self.pieces.append(piece)
        if holder:
            self.holders[piece] = holder
        return piece

    def _size(self, first: int, last: int) -> int:
        return self._sizes[last] - self._sizes[first - 1]


def _size_of(line: str) -> int:
    """A digit counts as three bytes, since many tokenisers give each a token of its own."""
    shown = line[:MAX_LINE_LENGTH].encode()
    return 3 * len(shown) - 2 * len(shown.translate(None, b"0123456789")) + GUTTER_BYTES


def _length(extent: Extent) -> int:
    return extent.last - extent.first + 1


def _outermost_first(extent: Extent) -> tuple[int, int, str]:
    return extent.first, -extent.last, extent.kind


def _groups(extents: Iterable[Extent]) -> Iterator[tuple[list[Extent], int]]:
    """Runs of extents that share lines, each with its last line."""
    group: list[Extent] = []
    last = 0
    for extent in extents:
        if group and extent.first > last:
            yield group, last
            group = []
        group.append(extent)
        last = max(last, extent.last)
    if group:
        yield group, last
