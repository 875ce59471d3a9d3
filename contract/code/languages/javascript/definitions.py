"""Bind functions, classes, enums and types to their names.

An anonymous function takes the name of the variable or property that it is assigned to. An enum is a
Mapping. An interface or type alias is assigned like a value, unless a value has the same name.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.classes import decorators_of, lower_class, lower_prototype
from contract.code.languages.javascript.context import (
    ANONYMOUS,
    Body,
    Context,
    ExpressionHandler,
    StatementHandler,
    parts,
    unwrapped,
)
from contract.code.languages.javascript.functions import lower_function
from contract.code.languages.javascript.literals import modifiers_of, name_of
from contract.code.languages.javascript.typescript import annotation, interface
from contract.code.syntax import span_of

_CLASSES = frozenset({"class", "class_declaration", "abstract_class_declaration"})


def _definition(context: Context, node: Node, name: str) -> ir.Expression:
    if node.type in _CLASSES:
        return _decorated(context, node, lower_class(context, node, name))
    if prototype := context.prototypes.get(node.id):
        return lower_prototype(context, node, name, prototype)
    return lower_function(context, node, name)


def _decorated(context: Context, node: Node, value: ir.Expression) -> ir.Expression:
    export = node.parent
    outer = decorators_of(context, export) if export is not None and export.type == "export_statement" else []
    if not (decorators := outer + decorators_of(context, node)):
        return value
    body: Body = []
    value = unwrapped(value, body)
    return ir.Block([*body, ir.Decorate(decorators, value, span_of(node))], value)


def _arrow(context: Context, node: Node) -> ir.Expression:
    return lower_function(context, node, context.given_names.pop(node.id, ANONYMOUS))


def _expression(context: Context, node: Node) -> ir.Expression:
    """A function or class as a value. Its own name is visible only inside it."""
    given = context.given_names.pop(node.id, ANONYMOUS)
    if not (name := context.text(node.child_by_field_name("name"))):
        return _definition(context, node, given)
    context.scopes.begin_block()
    itself = context.scopes.declare_apart(name)
    value = _definition(context, node, name)
    context.scopes.end_block()
    if not itself.used:
        return value
    body: Body = []
    variable = ir.Name(itself.ir_name, span_of(node))
    context.assign(variable, value, variable.at, body)
    return ir.Block(body, variable)


def _object_method(context: Context, node: Node) -> ir.Expression:
    receiver = ir.Receiver.PROPERTY if "get" in modifiers_of(node) else ir.Receiver.NONE
    return lower_function(context, node, name_of(context, node.child_by_field_name("name")), receiver)


def _variable(context: Context, declaration: Node) -> ir.Name:
    name = declaration.child_by_field_name("name")
    return context.scopes.write(context.text(name), span_of(name or declaration))


def _declaration(context: Context, node: Node, body: Body) -> None:
    value = _definition(context, node, context.text(node.child_by_field_name("name")))
    variable = _variable(context, node)
    context.defined.add(variable.name)
    steps: Body = []
    plain = unwrapped(value, steps)
    body += [step for step in steps if not isinstance(step, ir.Decorate)]
    context.assign(variable, plain, span_of(node), body)
    body += [
        ir.Decorate(step.decorators, variable, step.at) for step in steps if isinstance(step, ir.Decorate)
    ]


def _enum(context: Context, node: Node, body: Body) -> None:
    entries: list[tuple[ir.Expression | None, ir.Expression]] = []
    following: ir.Expression = ir.Constant(0)
    for member in parts(node.child_by_field_name("body")):
        initial = member.child_by_field_name("value")
        value = following if initial is None else context.expression(initial)
        entries.append((ir.Constant(name_of(context, member.child_by_field_name("name") or member)), value))
        following = ir.UNKNOWN
        if isinstance(value, ir.Constant) and isinstance(value.value, int):
            following = ir.Constant(value.value + 1)
    variable = _variable(context, node)
    context.defined.add(variable.name)
    context.assign(variable, ir.Mapping(entries, span_of(node)), span_of(node), body)


def _type(context: Context, node: Node, body: Body) -> None:
    variable = _variable(context, node)
    if variable.name not in context.types:
        return
    aliased = node.child_by_field_name("value")
    value = interface(context, node) if aliased is None else annotation(context, aliased)
    context.assign(variable, value or ir.UNKNOWN, span_of(node), body)


EXPRESSIONS: dict[str, ExpressionHandler] = {
    "arrow_function": _arrow,
    "function_expression": _expression,
    "generator_function": _expression,
    "class": _expression,
    "method_definition": _object_method,
}

STATEMENTS: dict[str, StatementHandler] = {
    "function_declaration": _declaration,
    "generator_function_declaration": _declaration,
    "class_declaration": _declaration,
    "abstract_class_declaration": _declaration,
    "enum_declaration": _enum,
    "interface_declaration": _type,
    "type_alias_declaration": _type,
}
