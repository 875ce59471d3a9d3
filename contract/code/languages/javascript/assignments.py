"""Lower variable declarations and assignments. One that is used as a value is a Block."""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript import wrappers
from contract.code.languages.javascript.context import (
    ANONYMOUS,
    Body,
    Context,
    ExpressionHandler,
    StatementHandler,
    unwrapped,
)
from contract.code.languages.javascript.expressions import combine, is_place
from contract.code.languages.javascript.patterns import bind, target_of
from contract.code.languages.javascript.typescript import annotation, typed
from contract.code.syntax import span_of

_ONE = ir.Constant(1)


def _value_for(context: Context, target: Node | None, value: Node | None) -> ir.Expression:
    if inlined := wrappers.inline(context, value):
        return inlined
    if target is not None and target.type == "member_expression":
        target = target.child_by_field_name("property")
    is_name = target is not None and target.type in {"identifier", "property_identifier"}
    return context.named(value, context.text(target) if is_name else ANONYMOUS)


def _declaration(context: Context, node: Node, body: Body) -> None:
    for declarator in node.named_children:
        if declarator.type != "variable_declarator":
            context.statement(declarator, body)
            continue
        pattern = declarator.child_by_field_name("name")
        initial = declarator.child_by_field_name("value")
        # A bare `var x` leaves an earlier value in place.
        if initial is None and node.type == "variable_declaration":
            continue
        value = ir.NOTHING if initial is None else _value_for(context, pattern, initial)
        declared = annotation(context, declarator.child_by_field_name("type"))
        if declared:
            value = typed(unwrapped(value, body), declared)
        bind(context, pattern, value, span_of(declarator), body)


def _assignment(context: Context, node: Node, body: Body) -> None:
    left = node.child_by_field_name("left")
    value = _value_for(context, left, node.child_by_field_name("right"))
    # The TypeScript grammar reads a `using` declaration as an assignment.
    if left is not None and left.start_byte > node.start_byte and node.children[0].type == "using":
        context.scopes.declare(context.text(left))
    bind(context, left, value, span_of(node), body)


def _assignment_value(context: Context, node: Node) -> ir.Expression:
    left = node.child_by_field_name("left")
    body: Body = []
    if left is not None and (left.type == "identifier" or context.text(left) == "module.exports"):
        _assignment(context, node, body)
        return ir.Block(body, context.expression(left))
    value = context.stored(_value_for(context, left, node.child_by_field_name("right")), span_of(node), body)
    bind(context, left, value, span_of(node), body)
    return ir.Block(body, value)


def _compound(context: Context, node: Node, body: Body) -> None:
    body.append(_change(context, node, body))


def _compound_value(context: Context, node: Node) -> ir.Expression:
    body: Body = []
    change = _change(context, node, body)
    is_postfix = node.children[-1].type in {"++", "--"}
    result = context.stored(change.target, change.at, body) if is_postfix else change.target
    return ir.Block([*body, change], result)


def _change(context: Context, node: Node, body: Body) -> ir.Assign:
    """`x += y` or `x++`. The target is both read and written, so what it computes goes to `body` first."""
    at = span_of(node)

    def once(value: ir.Expression) -> ir.Expression:
        return value if is_place(value) else context.stored(value, at, body)

    is_step = node.type == "update_expression"
    target = target_of(context, node.child_by_field_name("argument" if is_step else "left"))
    if isinstance(target, ir.Member):
        target = ir.Member(once(target.owner), target.name, target.at)
    elif isinstance(target, ir.Item):
        target = ir.Item(once(target.owner), once(target.key), target.at)
    operand = _ONE if is_step else context.expression(node.child_by_field_name("right"))
    operator = context.text(node.child_by_field_name("operator"))[:-1]
    return context.builder.assign(target, combine(operator, target, operand, at), at)


EXPRESSIONS: dict[str, ExpressionHandler] = {
    "assignment_expression": _assignment_value,
    "augmented_assignment_expression": _compound_value,
    "update_expression": _compound_value,
}

STATEMENTS: dict[str, StatementHandler] = {
    "lexical_declaration": _declaration,
    "variable_declaration": _declaration,
    "using_declaration": _declaration,
    "assignment_expression": _assignment,
    "augmented_assignment_expression": _compound,
    "update_expression": _compound,
}
