"""Nodes of the IR together with where they stand, for checks that read code without following its flow."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import astuple

from contract.code import ir


class Term(NamedTuple):
    """`at` is the node's span or, as a constant has none, that of the nearest node round it."""

    node: ir.Node
    path: str
    function: ir.Function | None
    at: ir.Span

    def part(self, node: ir.Node) -> Term:
        return Term(node, self.path, self.function, getattr(node, "at", 0) or self.at)

    def argument(self, position: int | None, *keywords: str) -> Term | None:
        """The argument of a call that is given at this position or under one of these keywords."""
        if not isinstance(self.node, ir.Call):
            return None
        if position is not None and position < len(self.node.arguments):
            return self.part(self.node.arguments[position])
        return next((self.part(value) for name, value in self.node.keywords if name in keywords), None)

    def entries(self) -> dict[str, Term]:
        """The keywords of a call, or the entries of a mapping whose keys are plain text."""
        if isinstance(self.node, ir.Call):
            return {name: self.part(value) for name, value in self.node.keywords if name}
        entries = self.node.entries if isinstance(self.node, ir.Mapping) else ()
        return {name: self.part(value) for key, value in entries if (name := text_of(key))}


def text_of(node: ir.Node | None) -> str | None:
    return node.value if isinstance(node, ir.Constant) and isinstance(node.value, str) else None


def last_name(node: ir.Node) -> str:
    """The `b` of `b`, `a.b` and `a["b"]`."""
    if isinstance(node, ir.Name | ir.Member):
        return node.name
    return (text_of(node.key) or "") if isinstance(node, ir.Item) else ""


def terms_in(
    nodes: Iterable[ir.Node], path: str, function: ir.Function | None, kinds: Container[type] | None = None
) -> Iterator[Term]:
    """The nodes and all within them, or those of some `kinds`, as written. Closures are not entered."""
    pending: list[tuple[Iterator[Any], ir.Span]] = [(iter(nodes), function.at if function else 0)]
    while pending:
        parts, outer = pending[-1]
        for part in parts:
            kind = type(part)
            if kind in _NODES:
                at = getattr(part, "at", 0) or outer
                if kinds is None or kind in kinds:
                    yield Term(part, path, function, at)
                if kind not in _LEAVES:
                    pending.append((iter(astuple(part)), at))
                    break
            elif (kind is list or kind is tuple) and part:
                pending.append((iter(part), outer))
                break
        else:
            pending.pop()


def terms_of(module: ir.Module, path: str, wanted: Callable[[ir.Span], bool] | None = None) -> Iterator[Term]:
    """The nodes of a module's own body, then of its classes and functions, or of those that are `wanted`."""
    yield from terms_in(module.namespace.body, path, None)
    for definition in module.classes:
        if wanted is None or wanted(definition.at):
            yield from terms_in(definition.namespace.body, path, None)
    for function in module.functions:
        if wanted is None or wanted(function.at):
            yield from terms_in([*function.parameters, *function.body], path, function)


_LEAVES = frozenset({ir.Constant, ir.Name, ir.Import})
_NODES = frozenset(ir.Node.__subclasses__())
