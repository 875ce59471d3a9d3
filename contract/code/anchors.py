"""Name a place in a module so that the name outlasts edits of its other parts, and of its layout."""

from __future__ import annotations

import bisect
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from contract.code import ir
from contract.code.parts import BODY, Definition, Parts

if TYPE_CHECKING:
    from contract.code.program import Program

_ITSELF = -1


class Anchor(NamedTuple):
    """A part, and the number of a node in it. With no part, the number is a span of the file as it is."""

    path: str
    part: str
    number: int


class Anchors:
    """Making an anchor, or following one, counts as reading its part."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._file = cache(lambda path: _File(program.parts(path)))

    def of_span(self, path: str, at: ir.Span) -> Anchor:
        """Without a cache nothing outlasts the scan, and the span will do."""
        if not at or not self._program.target.cache.folder:
            return Anchor(path, "", at)
        file = self._file(path)
        if definition := file.definitions.get(at):
            return self.of_definition(path, definition)
        for part in file.parts_that_may_hold(at):
            if at in (numbers := file.numbers(part)):
                file.parts.note(part)
                return Anchor(path, part, numbers[at])
        file.parts.note_all()
        return Anchor(path, "", at)

    def of_definition(self, path: str, definition: Definition) -> Anchor:
        parts = self._program.parts(path)
        parts.note(label := parts.label_of[definition])
        return Anchor(path, label, _ITSELF)

    def of_node(self, path: str, node: ir.Node) -> Anchor | None:
        """Only a decorator, and what stands at the top level, has one."""
        file = self._file(path)
        if part := file.outer_parts.get(node):
            file.parts.note(part)
            return Anchor(path, part, file.numbers(part)[node])
        return None

    def node(self, anchor: Anchor) -> ir.Node:
        parts = self._program.parts(anchor.path)
        if anchor.number == _ITSELF:
            return parts.definition(anchor.part)
        parts.note(anchor.part)
        return parts.nodes_of(anchor.part)[anchor.number]

    def span(self, anchor: Anchor) -> ir.Span:
        return getattr(self.node(anchor), "at", 0) if anchor.part else anchor.number


class _File:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.definitions = {definition.at: definition for definition in parts.label_of}
        self.numbers = cache(self._numbers)
        self._spans = sorted(self.definitions)

    def _numbers(self, part: str) -> dict[ir.Node | ir.Span, int]:
        """Of each node, and of the first node with each span."""
        numbers: dict[ir.Node | ir.Span, int] = {}
        for number, node in enumerate(self.parts.nodes_of(part)):
            numbers[node] = number
            numbers.setdefault(getattr(node, "at", 0), number)
        return numbers

    def parts_that_may_hold(self, at: ir.Span) -> Iterator[str]:
        start, end = ir.offsets(at)
        for index in reversed(range(bisect.bisect(self._spans, ir.span(start + 1, 0)))):
            if ir.offsets(self._spans[index])[1] >= end:
                label = self.parts.label_of[self.definitions[self._spans[index]]]
                yield from (BODY + label, label)
        if at in self.outer_parts:
            yield self.outer_parts[at]

    @cached_property
    def outer_parts(self) -> dict[ir.Node | ir.Span, str]:
        return {key: part for part in self.parts.outer_parts() for key in self.numbers(part)}
