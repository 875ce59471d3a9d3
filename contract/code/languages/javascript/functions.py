"""Lower functions and their parameters.

A class's methods, getters, and other functions that use `this` take it as their first parameter; arrow
functions capture it. `arguments` is built from a rest parameter. A destructured parameter is a temporary
that the body starts by taking apart, and a default that is not a constant is applied there too.
A function under "use server" is decorated with that member of the module `directive`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript import blocks
from contract.code.languages.javascript.context import Body, Context, first_part, parts
from contract.code.languages.javascript.patterns import bind, declare_all
from contract.code.languages.javascript.pseudo_modules import DIRECTIVES
from contract.code.languages.javascript.typescript import annotation
from contract.code.syntax import span_of

# Adds to a function's lowered body while its scope is still open.
Completion: TypeAlias = Callable[[Body], None]


def lower_function(
    context: Context,
    node: Node,
    name: str,
    receiver: ir.Receiver = ir.Receiver.NONE,
    complete: Completion | None = None,
) -> ir.Expression:
    scopes = context.scopes
    outer_breakables, context.breakables = context.breakables, []
    context.builder.begin_function(name)
    scopes.begin_function()
    is_arrow = node.type == "arrow_function"
    this = scopes.declare("this") if receiver or not is_arrow else None
    arguments = None if is_arrow else scopes.declare("arguments")
    at = span_of(node)
    body: Body = []
    parameters = _parameters(context, node, body)
    block = node.child_by_field_name("body")
    is_server_action = False
    if block is not None and block.type == "statement_block":
        statements = block.named_children
        blocks.lower_function_body(context, block, statements, body)
        is_server_action = says_use_server(context, statements)
    elif block is not None:
        body.append(ir.Return(context.expression(block), span_of(block)))
    if complete:
        complete(body)
    if arguments and arguments.used:
        _collect_arguments(parameters, body, at)
    if this and (receiver or this.used):
        receiver = receiver or ir.Receiver.INSTANCE
        parameters.insert(0, ir.Parameter("this", at))
    returns = annotation(context, node.child_by_field_name("return_type"))
    scopes.end_function()
    context.breakables = outer_breakables
    closure = context.builder.end_function(at, parameters, body, receiver, returns)
    return ir.Block([server_action(closure, at)], closure) if is_server_action else closure


def says_use_server(context: Context, statements: list[Node]) -> bool:
    for statement in statements:
        if statement.is_extra:
            continue
        if context.source[statement.start_byte : statement.start_byte + 1] not in (b"'", b'"'):
            break
        if context.text(first_part(statement))[1:-1] == "use server":
            return True
    return False


def server_action(function: ir.Expression, at: ir.Span) -> ir.Decorate:
    return ir.Decorate([ir.Member(ir.Import(DIRECTIVES), "use server", at)], function, at)


def parameter_nodes(function: Node) -> list[Node]:
    if lone := function.child_by_field_name("parameter"):
        return [lone]
    return parts(function.child_by_field_name("parameters"))


def pattern_of(parameter: Node) -> Node:
    """A parameter without its type and modifiers."""
    return parameter.child_by_field_name("pattern") or parameter


def _parameters(context: Context, function: Node, body: Body) -> list[ir.Parameter]:
    parameters = []
    for node in parameter_nodes(function):
        pattern = pattern_of(node)
        if pattern.type != "this":
            parameters.append(_parameter(context, node, pattern, body))
    return parameters


def _parameter(context: Context, node: Node, pattern: Node, body: Body) -> ir.Parameter:
    initial = node.child_by_field_name("value")
    collects = ir.Collects.ONE
    if pattern.type == "assignment_pattern":
        initial = pattern.child_by_field_name("right")
        pattern = pattern.child_by_field_name("left") or pattern
    elif pattern.type == "rest_pattern":
        collects = ir.Collects.OTHER_POSITIONS
        pattern = first_part(pattern) or pattern
    at = span_of(pattern)
    # These belong to the scope outside, so they are lowered before the parameter hides anything.
    decorators = [context.expression(child) for child in node.children_by_field_name("decorator")]
    declared = annotation(context, node.child_by_field_name("type"))
    is_plain = pattern.type == "identifier"
    if is_plain:
        variable = ir.Name(context.scopes.declare(context.text(pattern)).ir_name, at)
    else:
        declare_all(context, pattern)
        variable = context.builder.temporary()
    default = None if initial is None else context.expression(initial)
    if default is not None and not isinstance(default, ir.Constant):
        body.append(ir.Assign(variable, ir.Logical(False, variable, default), at))
        default = ir.NOTHING
    if not is_plain:
        bind(context, pattern, variable, at, body)
    return ir.Parameter(variable.name, at, collects, declared, default, decorators)


def _collect_arguments(parameters: list[ir.Parameter], body: Body, at: ir.Span) -> None:
    if not any(parameter.collects for parameter in parameters):
        parameters.append(ir.Parameter("arguments", at, ir.Collects.OTHER_POSITIONS))
    items: list[ir.Expression] = []
    for parameter in parameters:
        value = ir.Name(parameter.name, parameter.at)
        items.append(ir.Spread(value) if parameter.collects else value)
    body.insert(0, ir.Assign(ir.Name("arguments", at), ir.Sequence(items), at))
