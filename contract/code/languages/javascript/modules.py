"""Lower imports, exports and TypeScript's namespaces.

A named import reads a Member of the Import, and a default import reads the Member `default`. `ir.EXPORTS`
holds what a module exports: it is CommonJS's `module.exports`, and an ES module ends by assigning it a
Mapping of its exports, short of those from `export *`. An export is also bound under its exported name
where that hides no variable. A namespace is a Mapping of its exports.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.blocks import declared_names, lower_function_body
from contract.code.languages.javascript.context import Body, Context, StatementHandler, first_part, parts
from contract.code.languages.javascript.expressions import member_of
from contract.code.languages.javascript.functions import says_use_server, server_action
from contract.code.languages.javascript.literals import name_of
from contract.code.languages.javascript.patterns import bind
from contract.code.syntax import span_of


def lower_module(context: Context, root: Node) -> Body:
    body: Body = []
    statements = root.named_children
    lower_function_body(context, root, statements, body)
    at = ir.span(0, 0)
    exports = ir.Name(ir.EXPORTS, at)
    if is_commonjs := context.scopes.exports.used:
        body.insert(0, ir.Assign(exports, ir.Mapping([], at), at))
    if context.exports is None:
        return body
    is_server = says_use_server(context, statements)
    entries: list[tuple[ir.Expression | None, ir.Expression]] = [(None, exports)] if is_commonjs else []
    for name, value in context.exports.items():
        place = value.at if isinstance(value, ir.Name | ir.Member) else at
        if not context.scopes.is_in_use(name):
            body.append(ir.Assign(context.builder.declare(name, place), value, place))
        if is_server and not (isinstance(value, ir.Name) and value.name in context.types):
            body.append(server_action(value, place))
        entries.append((ir.Constant(name), value))
    body.append(ir.Assign(exports, ir.Mapping(entries, at), at))
    return body


def _import(context: Context, node: Node, body: Body) -> None:
    source = node.child_by_field_name("source") or (first_part(node) or node).child_by_field_name("source")
    module = ir.Import(name_of(context, source))
    clauses = _clauses(node)
    if not clauses:
        body.append(context.builder.import_module(module.specifier))
    for piece in clauses:
        at = span_of(piece)
        value: ir.Expression
        match piece.type:
            case "import_specifier":
                name = piece.child_by_field_name("name")
                local = piece.child_by_field_name("alias") or name
                value = member_of(context, module, name_of(context, name), at)
            case "identifier":
                local, value = piece, member_of(context, module, "default", at)
            case _:
                local, value = first_part(piece), context.builder.import_module(module.specifier)
        body.append(ir.Assign(ir.Name(context.scopes.declare(context.text(local)).ir_name, at), value, at))


def _clauses(node: Node) -> list[Node]:
    """The pieces of an import statement that each declare a variable."""
    pieces = []
    for child in node.named_children:
        kind = child.type
        if kind in {"import_clause", "named_imports"}:
            pieces += _clauses(child)
        elif kind in {"import_specifier", "identifier", "namespace_import", "import_require_clause"}:
            pieces.append(child)
    return pieces


def _import_alias(context: Context, node: Node, body: Body) -> None:
    bind(context, first_part(node), context.expression(parts(node)[-1]), span_of(node), body)


def _export(context: Context, node: Node, body: Body) -> None:
    at = span_of(node)
    keywords = {child.type for child in node.children}
    if "=" in keywords:
        context.assign(context.scopes.write_exports(at), context.expression(first_part(node)), at, body)
        return
    exports = context.exports = context.exports or {}
    if declaration := node.child_by_field_name("declaration"):
        context.statement(declaration, body)
        place = span_of(declaration.child_by_field_name("name") or declaration)
        for name in declared_names(context, declaration):
            exports["default" if "default" in keywords else name] = context.scopes.read(name, place)
    elif value := node.child_by_field_name("value"):
        default = exports["default"] = ir.Name(context.scopes.declare("default").ir_name, at)
        context.assign(default, context.named(value, "default"), at, body)
    else:
        exports |= _listed_exports(context, node)
    context.exports = exports


def _listed_exports(context: Context, node: Node) -> dict[str, ir.Expression]:
    source = node.child_by_field_name("source")
    specifier = name_of(context, source)
    clause = first_part(node)
    if clause is not None and clause.type == "namespace_export":
        return {name_of(context, clause.children[-1]): context.builder.import_module(specifier)}
    if source is not None and clause == source:
        context.builder.import_everything(specifier)
        return {}
    exports: dict[str, ir.Expression] = {}
    for entry in parts(clause):
        name, at = name_of(context, entry.child_by_field_name("name")), span_of(entry)
        exports[name_of(context, entry.child_by_field_name("alias")) or name] = (
            context.scopes.read(name, at)
            if source is None
            else member_of(context, ir.Import(specifier), name, at)
        )
    return exports


def _namespace(context: Context, node: Node, body: Body) -> None:
    block = node.child_by_field_name("body")
    if block is None:
        return
    outer, context.exports = context.exports, None
    context.scopes.begin_block()
    lower_function_body(context, block, block.named_children, body)
    context.scopes.end_block()
    members: dict[str, ir.Expression] = context.exports or {}
    context.exports = outer
    at = span_of(node)
    root, *path = context.text(node.child_by_field_name("name")).split(".")
    for name in reversed(path):
        members = {name: _mapping(members, at)}
    variable = ir.Name(context.scopes.declare(root).ir_name, at)
    if variable.name not in context.defined:
        context.defined.add(variable.name)
        body.append(ir.Assign(variable, _mapping(members, at), at))
        return
    for name, value in members.items():
        context.assign(ir.Member(variable, name, at), value, at, body)


def _mapping(members: dict[str, ir.Expression], at: ir.Span) -> ir.Mapping:
    return ir.Mapping([(ir.Constant(name), value) for name, value in members.items()], at)


STATEMENTS: dict[str, StatementHandler] = {
    "import_statement": _import,
    "import_alias": _import_alias,
    "export_statement": _export,
    "internal_module": _namespace,
    "module": _namespace,
}
