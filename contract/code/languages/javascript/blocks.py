"""Lower a list of statements, with its variables declared first and its imports and functions hoisted."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from contract.code.languages.javascript import prototypes
from contract.code.languages.javascript.context import Body, Context, first_part
from contract.code.languages.javascript.patterns import declare_all, names_in

_TYPES = frozenset({"interface_declaration", "type_alias_declaration"})

_VARIABLES = frozenset({"lexical_declaration", "using_declaration", "variable_declaration"})
_HOISTED = frozenset({"function_declaration", "generator_function_declaration"})
_NAMED = _HOISTED | {
    "class_declaration",
    "abstract_class_declaration",
    "enum_declaration",
    "internal_module",
    "module",
}
_DECLARATIONS = _VARIABLES | _NAMED | {"import_alias"}
_COMPOUND = frozenset(
    {
        *("statement_block", "if_statement", "else_clause", "labeled_statement", "with_statement"),
        *("for_statement", "for_in_statement", "while_statement", "do_statement"),
        *("try_statement", "catch_clause", "finally_clause"),
        *("switch_statement", "switch_body", "switch_case", "switch_default"),
    }
)


def lower_function_body(context: Context, block: Node, statements: list[Node], body: Body) -> None:
    """Lower the statements of a block that `var` declarations belong to."""
    if context.mentions(block, b"var"):
        for node in nested_statements(statements):
            if node.type == "variable_declaration":
                for name in declared_names(context, node):
                    context.scopes.declare(name)
            elif node.type == "for_in_statement" and context.text(node.child_by_field_name("kind")) == "var":
                declare_all(context, node.child_by_field_name("left"))
    # Methods cannot capture a function's variables, so constructors inside functions stay functions.
    if context.scopes.depth == 0:
        statements = prototypes.gather(context, statements)
    lower_statements(context, statements, body)


def lower_statements(context: Context, statements: list[Node], body: Body) -> None:
    for statement in hoist(context, statements, body):
        context.statement(statement, body)


def hoist(context: Context, statements: list[Node], body: Body) -> list[Node]:
    """Declare what the statements declare, lower those that take effect first, and return the others."""
    early: list[Node] = []
    others: list[Node] = []
    types = []
    values: set[str] = set()
    for statement in statements:
        declaration = statement
        kind = statement.type
        if kind == "import_statement":
            context.statement(statement, body)
            continue
        if kind == "export_statement":
            declaration = statement.child_by_field_name("declaration") or statement
            kind = declaration.type
        (early if kind in _HOISTED else others).append(statement)
        if kind in _TYPES:
            types += declared_names(context, declaration)
        elif kind in _DECLARATIONS:
            for name in declared_names(context, declaration):
                values.add(name)
                if kind != "variable_declaration":
                    context.scopes.declare(name)
    # A type that shares its name with a value, as a schema's inferred type does, must not replace it.
    context.types.update(context.scopes.declare(name).ir_name for name in types if name not in values)
    for statement in early:
        context.statement(statement, body)
    return others


def declared_names(context: Context, declaration: Node) -> list[str]:
    kind = declaration.type
    if kind in _VARIABLES:
        return [
            name
            for declarator in declaration.named_children
            for name in names_in(context, declarator.child_by_field_name("name"))
        ]
    if kind in _NAMED or kind in _TYPES:
        return [context.text(declaration.child_by_field_name("name")).partition(".")[0]]
    return [context.text(first_part(declaration))] if kind == "import_alias" else []


def nested_statements(statements: list[Node]) -> Iterator[Node]:
    """The statements and those inside them, short of other functions."""
    pending = statements[::-1]
    while pending:
        node = pending.pop()
        yield node
        if node.type in _COMPOUND:
            pending += reversed(node.named_children)
        elif node.type == "export_statement" and (declaration := node.child_by_field_name("declaration")):
            pending.append(declaration)
