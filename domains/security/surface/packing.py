"""Turn a trace, whose operations refer to each other, into rows of plain data, and back.

A row is a kind and its fields. A number stands for an earlier row, and the first rows are the sites.
"""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from contract.code.anchors import Anchor
from domains.security.surface.checks import Check, Fault, Form, Guard, Lapse, Proof, Site
from domains.security.surface.facts import PackedTrace
from domains.security.surface.trace import (
    Action,
    Caching,
    Claim,
    Column,
    Comparison,
    Message,
    Model,
    Operation,
    Origin,
    Reply,
    Source,
    Trace,
)

_RECORDS = (Check, Guard, Lapse, Caching, Claim, Column, Comparison, Message, Model, Origin, Reply)
_MEMBERS = {
    f"{kind.__name__}.{each.name}": each for kind in (Fault, Form, Proof, Action, Source) for each in kind
}
_FIELDS = {kind: [field.name for field in dataclasses.fields(kind)] for kind in (Operation, Trace)}
_OPERATION, _CONTENT, _SITE = "Operation", "content", "Site"
_MAKERS: dict[str, Callable[[list[Any]], object]] = {
    **{kind.__name__: kind for kind in (list, tuple, set, frozenset)},
    **{kind.__name__: kind._make for kind in _RECORDS},
    "dict": lambda fields: dict(zip(fields[::2], fields[1::2], strict=True)),
    "member": lambda fields: _MEMBERS[fields[0]],
    _OPERATION: lambda _: Operation.__new__(Operation),
    _CONTENT: lambda fields: Operation.__init__(*fields),
    "Trace": lambda fields: Trace(*fields),
}


def pack(trace: Trace, anchor_of: Callable[[str, int], Anchor]) -> PackedTrace:
    """Equal traces give equal bytes, in any process."""
    packer = _Packer()
    for operation in trace.operations:
        packer.introduce(operation)
    packer.row("Trace", [getattr(trace, name) for name in _FIELDS[Trace]], before=packer.fill_operations)
    anchors = [anchor_of(*site) for site in packer.sites]
    return PackedTrace(anchors, msgspec.Raw(msgspec.msgpack.encode(packer.rows)))


def unpack(packed: PackedTrace, site_of: Callable[[Anchor], Site]) -> Trace:
    sites, made = map(site_of, packed.anchors), list[Any]()
    for kind, *fields in msgspec.msgpack.decode(packed.rows):
        if kind == _SITE:
            made.append(next(sites))
        else:
            made.append(_MAKERS[kind]([made[each] if type(each) is int else each for each in fields]))
    trace: Trace = made[-1]
    return trace


class _Packer:
    def __init__(self) -> None:
        self.rows: list[list[object]] = []
        self.sites: list[Site] = []
        self._numbers: dict[object, int] = {}
        self._unfilled: list[Operation] = []
        self._texts: dict[str, str] = {}

    def row(self, kind: str, fields: Iterable[object], before: Callable[[], None] | None = None) -> int:
        row = [
            kind,
            *[each if each is None or type(each) in (str, bool) else self._number(each) for each in fields],
        ]
        if before:
            before()
        self.rows.append(row)
        return len(self.rows) - 1

    def introduce(self, operation: Operation) -> int:
        """An empty one comes first, since what it holds may lead back to it."""
        if (Operation, operation) not in self._numbers:
            self._numbers[Operation, operation] = self.row(_OPERATION, ())
            self._unfilled.append(operation)
        return self._numbers[Operation, operation]

    def fill_operations(self) -> None:
        for operation in self._unfilled:
            self.row(_CONTENT, [operation, *(getattr(operation, name) for name in _FIELDS[Operation])])

    def _number(self, value: Any) -> int:
        kind = type(value)
        if kind is list:
            return self.row("list", value)
        if kind is set:
            return self.row("set", sorted(value))
        if kind is dict:
            return self.row("dict", [each for pair in value.items() for each in pair])
        if kind is Operation:
            return self.introduce(value)
        if (number := self._numbers.get((kind, value))) is None:
            number = self._numbers[kind, value] = self._new(value)
        return number

    def _new(self, value: Any) -> int:
        if isinstance(value, Site):
            self.sites.append(value)
            return self.row(_SITE, ())
        if isinstance(value, enum.Enum):
            return self.row("member", [f"{type(value).__name__}.{value.name}"])
        if isinstance(value, frozenset):
            return self.row("frozenset", sorted(value, key=self._rank))
        return self.row(type(value).__name__, self._without_code(value))

    def _without_code(self, value: tuple[Any, ...]) -> tuple[Any, ...]:
        """The judges need no literal: of a message, only whether it is the same as another."""
        if isinstance(value, Message):
            return value._replace(text=self._texts.setdefault(value.text, str(len(self._texts))))
        if isinstance(value, Comparison):
            return value._replace(constants=())
        return value._replace(own=None) if isinstance(value, Model) else value

    def _rank(self, value: Check | Origin | str) -> Any:
        if isinstance(value, Check):
            return value.proof, value.guard, sorted(value.about), value.channel
        if isinstance(value, Origin):
            record = value.record and (self._numbers.get((Operation, value.record), -1), value.record.site)
            return value.source.name, *value[1:4], record or (), value.site or ()
        return value
