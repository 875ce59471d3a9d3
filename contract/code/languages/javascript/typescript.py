"""Lower TypeScript's types to expressions.

A named type is a Name or Member, and so are `string`, `number` and `boolean`. A literal type is its
Constant, a union is the Operation `|`, and an array is a Sequence of its element's type. Object types,
interfaces and intersections are Mappings from field to type. `Promise<T>` and its like are `T`; any other
generic is its base. `any`, and types that say nothing about where values go, are dropped.
A cast is Typed too, though it checks nothing at run time.
"""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.context import Context, ExpressionHandler, first_part, parts
from contract.code.languages.javascript.literals import name_of
from contract.code.syntax import span_of

_PRIMITIVES = frozenset({"string", "number", "boolean"})
_WRAPPERS = frozenset(
    {"Promise", "PromiseLike", "Awaited", "Readonly", "Partial", "Required", "NonNullable", "Pick", "Omit"}
)
_ARRAYS = frozenset({"Array", "ReadonlyArray"})


def annotation(context: Context, node: Node | None) -> ir.Expression | None:
    if node is None:
        return None
    handler = _TYPES.get(node.type)
    return handler(context, node) if handler else None


def typed(value: ir.Expression, declared: ir.Expression | None) -> ir.Expression:
    # A module is better known by its specifier than by any type.
    return value if declared is None or isinstance(value, ir.Import) else ir.Typed(value, declared)


def interface(context: Context, node: Node) -> ir.Expression:
    clause = next((child for child in node.named_children if child.type == "extends_type_clause"), None)
    fields = _fields(context, node.child_by_field_name("body"))
    return ir.Mapping([*_spreads(context, clause), *fields], span_of(node))


def _inner(context: Context, node: Node) -> ir.Expression | None:
    return annotation(context, first_part(node))


def _predefined(context: Context, node: Node) -> ir.Expression | None:
    name = context.text(node)
    return ir.Name(name, span_of(node)) if name in _PRIMITIVES else None


def _qualified(context: Context, node: Node) -> ir.Expression:
    owner = context.expression(node.child_by_field_name("module"))
    return ir.Member(owner, context.text(node.child_by_field_name("name")), span_of(node))


def _generic(context: Context, node: Node) -> ir.Expression | None:
    base = node.child_by_field_name("name")
    name = context.text(base)
    if name not in _WRAPPERS and name not in _ARRAYS:
        return annotation(context, base)
    argument = annotation(context, first_part(node.child_by_field_name("type_arguments")))
    return argument if name in _WRAPPERS else ir.Sequence([argument or ir.UNKNOWN])


def _union(context: Context, node: Node) -> ir.Expression:
    # Unions of hundreds of literals nest too deeply to recurse over.
    members = []
    pending = [node]
    while pending:
        member = pending.pop()
        if member.type == "union_type":
            pending += reversed(parts(member))
        else:
            members.append(annotation(context, member) or ir.UNKNOWN)
    return members[0] if len(members) == 1 else ir.Operation("|", members, span_of(node))


def _spreads(context: Context, node: Node | None) -> list[tuple[ir.Expression | None, ir.Expression]]:
    return [(None, base) for child in parts(node) if (base := annotation(context, child))]


def _fields(context: Context, node: Node | None) -> list[tuple[ir.Expression | None, ir.Expression]]:
    return [
        (ir.Constant(name_of(context, child.child_by_field_name("name"))), declared)
        for child in parts(node)
        if child.type == "property_signature"
        and (declared := annotation(context, child.child_by_field_name("type")))
    ]


def _lookup(context: Context, node: Node) -> ir.Expression | None:
    match [annotation(context, child) for child in parts(node)]:
        case [owner, ir.Constant(value=str(name))] if owner:
            return ir.Member(owner, name, span_of(node))
    return None


def _as(context: Context, node: Node) -> ir.Expression:
    return typed(context.expression(first_part(node)), annotation(context, node.children[-1]))


def _assertion(context: Context, node: Node) -> ir.Expression:
    return typed(context.expression(node.children[-1]), annotation(context, first_part(node)))


_TYPES: dict[str, Callable[[Context, Node], ir.Expression | None]] = {
    "type_annotation": _inner,
    "type_arguments": _inner,
    "parenthesized_type": _inner,
    "readonly_type": _inner,
    "predefined_type": _predefined,
    "type_identifier": Context.expression,
    "member_expression": Context.expression,
    "nested_type_identifier": _qualified,
    "literal_type": lambda context, node: context.expression(first_part(node)),
    "generic_type": _generic,
    "array_type": lambda context, node: ir.Sequence([_inner(context, node) or ir.UNKNOWN]),
    "union_type": _union,
    "intersection_type": lambda context, node: ir.Mapping(_spreads(context, node), span_of(node)),
    "object_type": lambda context, node: ir.Mapping(_fields(context, node), span_of(node)),
    "lookup_type": _lookup,
}

EXPRESSIONS: dict[str, ExpressionHandler] = {"as_expression": _as, "type_assertion": _assertion}
