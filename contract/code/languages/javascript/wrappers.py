"""Inline the functions that only wrap a module's code: IIFEs, UMD factories and AMD's `define`.

Their variables become the module's, and what a factory returns becomes the module's exports.
A parameter called `exports` is the module's exports, whichever way the wrapper finds them.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.blocks import lower_function_body, nested_statements
from contract.code.languages.javascript.context import Body, Context, first_part, parts, without_parentheses
from contract.code.languages.javascript.functions import parameter_nodes, pattern_of
from contract.code.languages.javascript.patterns import bind, declare_all
from contract.code.syntax import span_of

# What AMD hands to a factory that lists no dependencies.
_COMMONJS = ("require", "exports", "module")


def inline_statement(context: Context, node: Node | None) -> ir.Block | None:
    """Like `inline`, where the value is not used, as in `!function () {}()`."""
    if context.scopes.depth:
        return None
    while node is not None and node.type in {"unary_expression", "await_expression"}:
        node = first_part(node)
    return inline(context, node)


def inline(context: Context, node: Node | None) -> ir.Block | None:
    """The body and the result of a call of a wrapper at the top of a module, or None for anything else."""
    if context.scopes.depth or context.breakables:
        return None
    if (node := without_parentheses(node)) is None or node.type != "call_expression":
        return None
    callee = without_parentheses(node.child_by_field_name("function"))
    arguments = parts(node.child_by_field_name("arguments"))
    if callee is None:
        return None
    if callee.type == "identifier":
        return _amd(context, arguments) if context.text(callee) == "define" else None
    if context.text(callee.child_by_field_name("property")) == "call":
        callee, arguments = callee.child_by_field_name("object"), arguments[1:]
    if (wrapper := _inlinable(callee)) is None or any(child.type == "spread_element" for child in arguments):
        return None
    return _umd(context, wrapper, arguments) or _expand(
        context, wrapper, [*map(context.expression, arguments)]
    )


def _inlinable(node: Node | None) -> Node | None:
    """The function, if it has plain parameters and returns only at its end."""
    node = without_parentheses(node)
    if node is None or node.type not in {"function_expression", "arrow_function"}:
        return None
    block = node.child_by_field_name("body")
    if block is None or block.type != "statement_block":
        return None
    if any(pattern_of(parameter).type == "rest_pattern" for parameter in parameter_nodes(node)):
        return None
    statements, _ = _split(block)
    return None if any(inner.type == "return_statement" for inner in nested_statements(statements)) else node


def _split(block: Node) -> tuple[list[Node], Node | None]:
    """A body's statements and its returned value. Only function declarations may follow the `return`."""
    statements = parts(block)
    last = next((node for node in reversed(statements) if node.type != "function_declaration"), None)
    if last is None or last.type != "return_statement":
        return statements, None
    return [node for node in statements if node != last], first_part(last)


def _expand(context: Context, function: Node, arguments: list[ir.Expression]) -> ir.Block:
    body: Body = []
    context.scopes.begin_block()
    for position, parameter in enumerate(parameter_nodes(function)):
        pattern = pattern_of(parameter)
        argument = arguments[position] if position < len(arguments) else ir.NOTHING
        if pattern.type == "identifier" and isinstance(argument, ir.Name):
            # The same variable, so that what is added to it shows outside.
            context.scopes.alias(context.text(pattern), argument.name)
        elif pattern.type != "undefined" and context.text(pattern) != "exports":
            declare_all(context, pattern)
            bind(context, pattern, argument, span_of(pattern), body)
    block = function.child_by_field_name("body") or function
    statements, returned = _split(block)
    lower_function_body(context, block, statements, body)
    result = ir.NOTHING if returned is None else context.expression(returned)
    context.scopes.end_block()
    return ir.Block(body, result)


def _export(context: Context, factory: Node, arguments: list[ir.Expression]) -> ir.Block:
    block = _expand(context, factory, arguments)
    if block.result is not ir.NOTHING:
        at = span_of(factory)
        context.assign(context.scopes.write_exports(at), block.result, at, block.body)
    return ir.Block(block.body, ir.NOTHING)


def _amd(context: Context, arguments: list[Node]) -> ir.Block | None:
    if not arguments or (factory := _inlinable(arguments[-1])) is None:
        return None
    listed = next((child for child in arguments if child.type == "array"), None)
    names = _COMMONJS if listed is None else [context.text(child)[1:-1] for child in parts(listed)]
    modules = [
        context.scopes.read(name, span_of(factory))
        if name in _COMMONJS
        else context.builder.import_module(name)
        for name in names
    ]
    return _export(context, factory, modules)


def _umd(context: Context, wrapper: Node, arguments: list[Node]) -> ir.Block | None:
    """Run the factory as the wrapper's first call of it does, which by custom is the one for CommonJS."""
    if not (context.mentions(wrapper, b"exports") and context.mentions(wrapper, b"typeof")):
        return None
    for parameter, argument in zip(parameter_nodes(wrapper), arguments, strict=False):
        factory = _inlinable(argument)
        if factory and (call := _first_call(context, wrapper, context.text(pattern_of(parameter)))):
            return _export(
                context, factory, [*map(context.expression, parts(call.child_by_field_name("arguments")))]
            )
    return None


def _first_call(context: Context, root: Node, name: str) -> Node | None:
    pending = [root]
    while pending:
        node = pending.pop()
        callee = node.child_by_field_name("function")
        if callee is not None and callee.type == "identifier" and context.text(callee) == name:
            return node
        pending += reversed(node.named_children)
    return None
