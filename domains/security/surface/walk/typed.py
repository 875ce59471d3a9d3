"""What typed languages add: declared types, errors as results, arguments to fill in, and accessors."""

from __future__ import annotations

import re

from contract.code import ir
from domains.security.surface.walk import conditions, members, queries
from domains.security.surface.walk.globals import class_of
from domains.security.surface.walk.meanings import UNKNOWN, Meaning, Scope
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import Instance
from domains.security.taint.values import Value

_ACCESSOR = re.compile(r"(get|is|set)([A-Z]\w*)")


def declared(walk: Walk, annotation: ir.Expression | None) -> Meaning | None:
    """What a value is, going by its type alone."""
    while isinstance(annotation, ir.Item | ir.Sequence):
        annotation = annotation.key if isinstance(annotation, ir.Item) else next(iter(annotation.items), None)
    if not isinstance(annotation, ir.Name | ir.Member):
        return None
    kind = members.recognised(walk, walk.globals.evaluate(Scope(walk.scope.path), annotation))
    if own := kind.code and class_of(kind.code):
        return Meaning(own.definition.name, code=Value(referents=(Instance(own),)))
    return kind if kind.name.startswith("%") else None


def result(whole: Meaning, position: Meaning, is_error: Meaning) -> Meaning:
    """One of a call's several results. A library's first is its value, and the rest say if there is one."""
    assert isinstance(position.constant, int)
    if results := whole.field("%results"):
        return results.field(position.constant) or UNKNOWN
    if is_error.constant:
        return as_error(whole)
    return conditions.truth_of(whole) if position.constant else whole


def as_error(value: Meaning) -> Meaning:
    """The error that is there just when the value is not."""
    return Meaning("error", if_true=value.if_false, if_false=value.if_true)


def fill(walk: Walk, node: ir.Call, sorts: frozenset[str], data: Meaning) -> Meaning:
    """Put what a call has read into the variables that it was handed."""
    for target in node.arguments if "fills-all" in sorts else node.arguments[:1]:
        if isinstance(target, ir.Name) and (scope := walk.scope.holding(target.name)):
            is_one_column = len(node.arguments) > 1 and "fills-all" in sorts
            scope.variables[target.name] = members.read(walk, data, target.name) if is_one_column else data
        elif isinstance(target, ir.Member) and isinstance(target.owner, ir.Name):
            walk.scope.variables[target.owner.name] = data
    return data


def accessor(walk: Walk, owner: Meaning, name: str, arguments: Arguments) -> Meaning | None:
    """A getter or a setter that no source shows, such as one that is generated."""
    match = _ACCESSOR.fullmatch(name)
    if match is None or not owner.origins or len(arguments.positions) != (match[1] == "set"):
        return None
    if match[1] != "set":
        return members.read(walk, owner, name if match[1] == "is" else match[2])
    if owner.query:
        queries.set_field(walk, owner, match[2], arguments.positions[0])
    return UNKNOWN
