"""Lower a template by way of JavaScript, as Node's own engines compile it.

A translator writes the body of the template's function. Each piece of it remembers the place in the
template that it stands for, so the IR's spans are the template's own.
"""

from __future__ import annotations

import bisect
import json
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import tree_sitter

from contract.code import ir
from contract.code.languages.javascript import grammar
from contract.code.languages.javascript.lowering import lower as lower_javascript
from contract.code.languages.template.markup import Markup

_HEADER = b"module.exports=function template($context,$escapes){var locals=$context,{%b}=$context;{"
_FOOTER = b"\n}}"
_NOT_FROM_CONTEXT = frozenset(
    b"require locals $context $escapes JSON Math Date Object Array String Number Boolean "
    b"encodeURIComponent encodeURI parseInt parseFloat".split()
)


class _Origin(NamedTuple):
    """The code at `offset` was copied from `start`, or else stands for all from `start` to `end`."""

    offset: int
    start: int
    end: int
    is_copy: bool


class Script:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.markup = Markup()
        self._code = bytearray()
        self._origins = [_Origin(0, 0, 0, is_copy=False)]

    def write(self, at: tuple[int, int], *pieces: str | slice) -> None:
        """Add code for the tag `at`. A slice is code that the template itself has."""
        for piece in pieces:
            if isinstance(piece, slice):
                self._origins.append(_Origin(len(self._code), piece.start, piece.stop, is_copy=True))
                self._code += self.source[piece]
            else:
                self._origins.append(_Origin(len(self._code), *at, is_copy=False))
                self._code += piece.encode()

    def print(self, at: tuple[int, int], value: str | slice, escaped: bool) -> None:
        printer = "print_escaped" if escaped else "print_raw"
        self.write(at, f';require("template").{printer}((', value, f'\n),"{self.markup.place_value()}");')

    def lower(self) -> tuple[ir.Outline, ir.Module]:
        names = set(_variables(grammar.parse(bytes(self._code), "javascript").root)) - _NOT_FROM_CONTEXT
        header = _HEADER % b",".join(sorted(names))
        code = header + self._code + _FOOTER
        self._origins.append(_Origin(len(self._code), len(self.source), len(self.source), is_copy=False))
        outline, module = lower_javascript("template.js", code)
        for node in _nodes(module):
            if (at := getattr(node, "at", None)) is not None:
                start, end = (offset - len(header) for offset in ir.offsets(at))
                start = self._start_of(start)
                msgspec.structs.force_setattr(node, "at", ir.span(start, max(start, self._end_of(end))))
        lines = code.split(b"\n")
        faults = (sum(len(line) + 1 for line in lines[:row]) - 1 for row in outline.faults.lines)
        outline.faults.lines = sorted(
            {self.source.count(b"\n", 0, self._start_of(fault - len(header) - 1)) + 1 for fault in faults}
        )
        outline.imports = [pair for pair in outline.imports if pair[0].partition(".")[0] != "template"]
        return outline, module

    def _origin(self, offset: int) -> _Origin:
        return self._origins[max(0, bisect.bisect(self._origins, offset, key=lambda origin: origin[0]) - 1)]

    def _start_of(self, offset: int) -> int:
        origin = self._origin(offset)
        return origin.start + (offset - origin.offset if origin.is_copy else 0)

    def _end_of(self, offset: int) -> int:
        origin = self._origin(offset - 1)
        return origin.start + offset - origin.offset if origin.is_copy else origin.end


def quoted(text: bytes) -> str:
    return json.dumps(text.decode(errors="replace"))


def _variables(root: tree_sitter.Node) -> Iterator[bytes]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in ("identifier", "shorthand_property_identifier") and node.text:
            yield node.text
        pending += node.named_children


def _nodes(module: ir.Module) -> list[ir.Node]:
    """Each node once, though a lowering may put it in several places."""
    found: dict[ir.Node, None] = {}
    pending: list[object] = [module]
    while pending:
        value = pending.pop()
        if isinstance(value, ir.Node) and value not in found:
            found[value] = None
            pending += msgspec.structs.astuple(value)
        elif isinstance(value, list | tuple):
            pending += value
        elif isinstance(value, dict):
            pending += value.values()
    return list(found)
