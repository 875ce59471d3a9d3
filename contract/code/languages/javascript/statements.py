"""Lower branches, loops and exceptions.

`for (;;)` and `do` are Whiles. `for (key in object)` is a ForEach over the Operation `keys`.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript import jumps, wrappers
from contract.code.languages.javascript.blocks import lower_statements
from contract.code.languages.javascript.context import (
    Body,
    Context,
    ExpressionHandler,
    StatementHandler,
    first_part,
    parts,
    unwrapped,
)
from contract.code.languages.javascript.literals import TRUE
from contract.code.languages.javascript.patterns import bind, declare_all, target_of
from contract.code.syntax import span_of


def _expression(context: Context, node: Node, body: Body) -> None:
    expression = first_part(node)
    if inlined := wrappers.inline_statement(context, expression):
        if (result := unwrapped(inlined, body)) is not ir.NOTHING:
            body.append(result)
    elif expression is not None and expression.type != "string":
        context.statement(expression, body)
        if node.has_error:
            for skipped in parts(node)[1:]:
                context.statement(skipped, body)


def _each(context: Context, node: Node, body: Body) -> None:
    for child in node.named_children:
        context.statement(child, body)


def _block(context: Context, node: Node, body: Body) -> None:
    context.scopes.begin_block()
    lower_statements(context, node.named_children, body)
    context.scopes.end_block()


def _error(context: Context, node: Node, body: Body) -> None:
    lower_statements(context, node.named_children, body)


def _error_value(context: Context, node: Node) -> ir.Expression:
    body: Body = []
    values = []
    for child in parts(node):
        if child.type in context.expression_handlers:
            values.append(context.expression(child))
        else:
            context.statement(child, body)
    return ir.Block(body, ir.Opaque(values))


def _if(context: Context, node: Node, body: Body) -> None:
    test = unwrapped(context.expression(node.child_by_field_name("condition")), body)
    then = context.branch(node.child_by_field_name("consequence"))
    body.append(ir.If(test, then, context.branch(first_part(node.child_by_field_name("alternative")))))


def _while(context: Context, node: Node, body: Body) -> None:
    jumps.begin(context)
    test = context.expression(node.child_by_field_name("condition"))
    jumps.end(context, [ir.While(test, context.branch(node.child_by_field_name("body")))], body)


def _do(context: Context, node: Node, body: Body) -> None:
    loop = jumps.begin(context)
    loop.step = [ir.If(context.expression(node.child_by_field_name("condition")), [], [jumps.BREAK])]
    jumps.end(context, [ir.While(TRUE, context.branch(node.child_by_field_name("body")) + loop.step)], body)


def _for(context: Context, node: Node, body: Body) -> None:
    context.scopes.begin_block()
    loop = jumps.begin(context)
    lower_statements(context, node.children_by_field_name("initializer"), body)
    condition = node.child_by_field_name("condition")
    if condition is not None and condition.type == "expression_statement":
        condition = first_part(condition)
    test = TRUE if condition is None or condition.type == "empty_statement" else context.expression(condition)
    loop.step = context.branch(node.child_by_field_name("increment"))
    jumps.end(context, [ir.While(test, context.branch(node.child_by_field_name("body")) + loop.step)], body)
    context.scopes.end_block()


def _for_each(context: Context, node: Node, body: Body) -> None:
    jumps.begin(context)
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    at = ir.span(node.start_byte, (right or node).end_byte)
    items = context.expression(right)
    if context.text(node.child_by_field_name("operator")) == "in":
        items = ir.Operation("keys", [items], at)
    context.scopes.begin_block()
    if context.text(node.child_by_field_name("kind")) not in {"", "var"}:
        declare_all(context, left)
    inner: Body = []
    if left is not None and left.type == "identifier":
        item = target_of(context, left)
    else:
        item = context.builder.temporary()
        bind(context, left, item, at, inner)
    context.statement(node.child_by_field_name("body"), inner)
    context.scopes.end_block()
    jumps.end(context, [ir.ForEach(item, items, inner, at)], body)


def _try(context: Context, node: Node, body: Body) -> None:
    attempt = context.branch(node.child_by_field_name("body"))
    clause = node.child_by_field_name("handler")
    handlers = [] if clause is None else [_catch(context, clause)]
    body.append(
        ir.Try(attempt, handlers, [], context.branch(first_part(node.child_by_field_name("finalizer"))))
    )


def _catch(context: Context, node: Node) -> ir.Handler:
    context.scopes.begin_block()
    parameter = node.child_by_field_name("parameter")
    body: Body = []
    name = None
    if parameter is not None and parameter.type == "identifier":
        name = context.scopes.declare(context.text(parameter)).ir_name
    elif parameter is not None:
        declare_all(context, parameter)
        error = context.builder.temporary()
        bind(context, parameter, error, span_of(parameter), body)
        name = error.name
    context.statement(node.child_by_field_name("body"), body)
    context.scopes.end_block()
    return ir.Handler([], name, body, span_of(parameter or node))


def _return(context: Context, node: Node, body: Body) -> None:
    value = first_part(node)
    body.append(ir.Return(ir.NOTHING if value is None else context.expression(value), span_of(node)))


def _throw(context: Context, node: Node, body: Body) -> None:
    body.append(ir.Raise(context.expression(first_part(node))))


def _nothing(_context: Context, _node: Node, _body: Body) -> None:
    """For what has no effect at run time."""


EXPRESSIONS: dict[str, ExpressionHandler] = {"ERROR": _error_value, "statement_block": _error_value}

STATEMENTS: dict[str, StatementHandler] = {
    "expression_statement": _expression,
    "sequence_expression": _each,
    "parenthesized_expression": _each,
    "with_statement": _each,
    "statement_block": _block,
    "if_statement": _if,
    "while_statement": _while,
    "do_statement": _do,
    "for_statement": _for,
    "for_in_statement": _for_each,
    "try_statement": _try,
    "return_statement": _return,
    "throw_statement": _throw,
    "ERROR": _error,
    **dict.fromkeys(["comment", "html_comment", "hash_bang_line", "empty_statement"], _nothing),
    **dict.fromkeys(["debugger_statement", "function_signature", "ambient_declaration"], _nothing),
}
