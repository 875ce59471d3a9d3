"""Bind a value to a name, a member or a destructuring pattern.

A pattern becomes plain assignments from a temporary: Members for an object and Items for an array.
A default is `value or default`. An object's rest copies the whole object, and an array's is a slice.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.context import Body, Context, first_part, parts, unwrapped
from contract.code.languages.javascript.expressions import member_of
from contract.code.languages.javascript.literals import elements, key_of
from contract.code.syntax import span_of

_NAMES = frozenset({"identifier", "shorthand_property_identifier_pattern"})
_DEFAULTS = frozenset({"assignment_pattern", "object_assignment_pattern"})


def names_in(context: Context, pattern: Node | None) -> list[str]:
    """The variables that a pattern declares."""
    if pattern is None:
        return []
    kind = pattern.type
    if kind in _NAMES:
        return [context.text(pattern)]
    if kind in _DEFAULTS:
        return names_in(context, pattern.child_by_field_name("left"))
    if kind == "pair_pattern":
        return names_in(context, pattern.child_by_field_name("value"))
    if kind in {"object_pattern", "array_pattern", "rest_pattern"}:
        return [name for child in pattern.named_children for name in names_in(context, child)]
    return []


def declare_all(context: Context, pattern: Node | None) -> None:
    for name in names_in(context, pattern):
        context.scopes.declare(name)


def target_of(context: Context, node: Node | None) -> ir.Expression:
    """What an assignment to anything but a pattern writes to."""
    if node is not None and node.type in _NAMES:
        return context.scopes.write(context.text(node), span_of(node))
    target = context.expression(node)
    while isinstance(target, ir.Typed):
        target = target.value
    match target:
        case ir.Member() | ir.Item():
            return target
        case ir.Name(name=ir.EXPORTS):
            return context.scopes.write_exports(target.at)
        case ir.Name():
            return context.scopes.write(target.name.partition("%")[0], target.at)
    return context.builder.temporary()


def bind(context: Context, pattern: Node | None, value: ir.Expression, at: ir.Span, body: Body) -> None:
    """Assign to a target whose variables are already declared."""
    if pattern is None:
        body.append(value)
        return
    kind = pattern.type
    if kind == "object_pattern":
        _bind_object(context, pattern, _reusable(context, value, at, body), body)
    elif kind == "array_pattern":
        _bind_array(context, pattern, _reusable(context, value, at, body), body)
    elif kind in _DEFAULTS:
        default = context.expression(pattern.child_by_field_name("right"))
        bind(context, pattern.child_by_field_name("left"), ir.Logical(False, value, default), at, body)
    elif isinstance(value, ir.Block):
        _bind_chain(context, target_of(context, pattern), value, at, body)
    else:
        body.append(context.builder.assign(target_of(context, pattern), value, at))


def _bind_chain(context: Context, target: ir.Expression, value: ir.Block, at: ir.Span, body: Body) -> None:
    result = unwrapped(value, body)
    match target, result, body[-1:]:
        case ir.Name(), ir.Name(), _ if target.name == result.name:
            return
        case ir.Name(), ir.Name(name=ir.EXPORTS), [ir.Assign(target=ir.Name(name=ir.EXPORTS)) as export]:
            # After `var app = module.exports = {}`, what is added to `app` must show in the exports.
            body[-1:] = [ir.Assign(target, export.value, at), ir.Assign(export.target, target, export.at)]
        case _:
            context.assign(target, result, at, body)


def _reusable(context: Context, value: ir.Expression, at: ir.Span, body: Body) -> ir.Expression:
    is_temporary = isinstance(value, ir.Name) and value.name.startswith("%")
    return value if is_temporary or isinstance(value, ir.Import) else context.stored(value, at, body)


def _bind_object(context: Context, pattern: Node, owner: ir.Expression, body: Body) -> None:
    for child in parts(pattern):
        at = span_of(child)
        kind = child.type
        if kind in _NAMES:
            name = context.text(child)
            body.append(ir.Assign(context.scopes.write(name, at), member_of(context, owner, name, at), at))
        elif kind in _DEFAULTS:
            name = context.text(child.child_by_field_name("left"))
            bind(context, child, member_of(context, owner, name, at), at, body)
        elif kind == "pair_pattern":
            key = key_of(context, child.child_by_field_name("key"))
            value: ir.Expression = ir.Item(owner, key, at)
            if isinstance(key, ir.Constant) and isinstance(key.value, str):
                value = member_of(context, owner, key.value, at)
            bind(context, child.child_by_field_name("value"), value, at, body)
        elif kind == "rest_pattern":
            bind(context, first_part(child), ir.Mapping([(None, owner)], at), at, body)


def _bind_array(context: Context, pattern: Node, owner: ir.Expression, body: Body) -> None:
    for position, child in enumerate(elements(pattern)):
        if child is None:
            continue
        at = span_of(child)
        index = ir.Constant(position)
        if child.type == "rest_pattern":
            bind(context, first_part(child), ir.Operation("slice", [owner, index, ir.NOTHING], at), at, body)
        else:
            bind(context, child, ir.Item(owner, index, at), at, body)
