"""Lower names, member access, calls and operators.

`a?.b` is `a.b`, `??` is `or`, and `===` is `==`. `typeof`, `instanceof`, `in`, `delete`, `~` and `>>>` are
Operations of those names, and `+x` is `Number(x)`. `new X(a)` is a Call, `super(a)` calls
`Super().constructor`, and a tagged template is `tag([texts], *values)`. `require("m")` and `import("m")`
are the Import itself; with a computed specifier both are calls of `require`. `import.meta` is one Name.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript import jsx
from contract.code.languages.javascript.context import Context, ExpressionHandler, first_part, parts
from contract.code.languages.javascript.embedded import RAW_HTML_MARKER
from contract.code.languages.javascript.literals import template_parts
from contract.code.syntax import span_of

# The TypeScript grammar reads `await f<T>()` as `(await f)<T>()`, and likewise after other operators.
_MISREAD_CALLEES = frozenset({"await_expression", "unary_expression", "binary_expression"})
# What comparing a position with 0 asks, and the answer for which the comparison holds.
_TESTS_WITH_ZERO = {
    ">=": ("includes", True),
    "<": ("includes", False),
    **dict.fromkeys(("==", "==="), ("startsWith", True)),
    **dict.fromkeys(("!=", "!=="), ("startsWith", False)),
}


def member_of(context: Context, owner: ir.Expression, name: str, at: ir.Span) -> ir.Member:
    if isinstance(owner, ir.Import):
        context.builder.import_module(owner.specifier, name)
    return ir.Member(owner, name, at)


def is_place(value: ir.Expression) -> bool:
    """Whether it only reads variables and their parts, so that it can be repeated."""
    if isinstance(value, ir.Item):
        return is_place(value.owner) and is_place(value.key)
    return is_place(value.owner) if isinstance(value, ir.Member) else isinstance(value, ir.Name | ir.Constant)


def combine(operator: str, left: ir.Expression, right: ir.Expression, at: ir.Span) -> ir.Expression:
    if search := _search_test(operator, left, right):
        return search
    match operator:
        case "&&" | "||" | "??":
            return ir.Logical(operator == "&&", left, right)
        case "===":
            return ir.Operation("==", [left, right], at)
        case "!==" | "!=":
            return ir.Not(ir.Operation("==", [left, right], at))
    return ir.Operation(operator, [left, right], at)


def _search_test(operator: str, left: ir.Expression, right: ir.Expression) -> ir.Expression | None:
    """`a.indexOf(b) !== -1` and its like, as the `includes` or `startsWith` that they mean."""
    match left, right:
        case ir.Call(callee=ir.Member(name="indexOf") as method), ir.Constant(value=0):
            name, holds = _TESTS_WITH_ZERO.get(operator, ("", False))
        case ir.Call(callee=ir.Member(name="indexOf") as method), (
            ir.Constant(value=-1) | ir.Operation(operator="neg")
        ):
            name, holds = "includes", operator in ("!=", "!==", ">")
        case _:
            return None
    assert isinstance(left, ir.Call)
    test = ir.Call(ir.Member(method.owner, name, method.at), left.arguments, [], left.at)
    return None if not name else test if holds else ir.Not(test)


def _name(context: Context, node: Node) -> ir.Expression:
    start, end = node.byte_range
    return context.scopes.read(context.source[start:end].decode("utf-8", "replace"), ir.span(start, end))


def _super(context: Context, node: Node) -> ir.Expression:
    # An arrow function has to capture the receiver.
    context.scopes.read("this", span_of(node))
    return ir.Super()


def _member(context: Context, node: Node) -> ir.Expression:
    owner = context.expression(node.child_by_field_name("object"))
    name = context.text(node.child_by_field_name("property"))
    if name == "exports" and _is_commonjs_module(context, owner):
        return context.scopes.read_exports(span_of(node))
    return member_of(context, owner, name, span_of(node))


def _item(context: Context, node: Node) -> ir.Expression:
    owner = context.expression(node.child_by_field_name("object"))
    key = context.expression(node.child_by_field_name("index"))
    if isinstance(key, ir.Constant) and key.value == "exports" and _is_commonjs_module(context, owner):
        return context.scopes.read_exports(span_of(node))
    return ir.Item(owner, key, span_of(node))


def _is_commonjs_module(context: Context, value: ir.Expression) -> bool:
    return isinstance(value, ir.Name) and value.name == "module" and not context.scopes.is_local("module")


def _arguments(context: Context, node: Node | None) -> list[ir.Expression]:
    if node is not None and node.type == "template_string":
        texts, values = template_parts(context, node)
        return [ir.Sequence([*texts]), *values]
    return [context.expression(child) for child in parts(node)]


def _call(context: Context, node: Node) -> ir.Expression:
    function = node.child_by_field_name("function")
    callee = context.expression(function)
    arguments = _arguments(context, node.child_by_field_name("arguments"))
    at = span_of(node)
    if isinstance(callee, ir.Name):
        if callee.name == "require" and (module := _required(context, arguments)):
            return module
        if callee.name == RAW_HTML_MARKER:
            callee = jsx.raw_html(at)
    elif isinstance(callee, ir.Super):
        callee = ir.Member(callee, "constructor", at)
    elif function is not None and function.type in _MISREAD_CALLEES:
        return _call_last_operand(callee, arguments, at)
    return ir.Call(callee, arguments, [], at)


def _required(context: Context, arguments: list[ir.Expression]) -> ir.Import | None:
    match arguments:
        case [ir.Constant(value=str(specifier)), *_]:
            return context.builder.import_module(specifier)
    return None


def _call_last_operand(callee: ir.Expression, arguments: list[ir.Expression], at: ir.Span) -> ir.Expression:
    match callee:
        case ir.Await() | ir.Not():
            return type(callee)(_call_last_operand(callee.value, arguments, at))
        case ir.Logical():
            return ir.Logical(
                callee.conjunction, callee.left, _call_last_operand(callee.right, arguments, at)
            )
        case ir.Operation(operands=[*others, last]):
            return ir.Operation(callee.operator, [*others, _call_last_operand(last, arguments, at)], at)
        case ir.Block(body=[ir.Name() | ir.Member() | ir.Await() as voided]):
            return ir.Block([_call_last_operand(voided, arguments, at)], callee.result)
    return ir.Call(callee, arguments, [], at)


def _new(context: Context, node: Node) -> ir.Expression:
    callee = context.expression(node.child_by_field_name("constructor"))
    return ir.Call(callee, _arguments(context, node.child_by_field_name("arguments")), [], span_of(node))


def _binary(context: Context, node: Node) -> ir.Expression:
    left = context.expression(node.child_by_field_name("left"))
    right = context.expression(node.child_by_field_name("right"))
    return combine(context.text(node.child_by_field_name("operator")), left, right, span_of(node))


def _unary(context: Context, node: Node) -> ir.Expression:
    value = context.expression(node.child_by_field_name("argument"))
    at = span_of(node)
    match operator := context.text(node.child_by_field_name("operator")):
        case "!":
            return ir.Not(value)
        case "~" if test := _search_test("!=", value, ir.Constant(-1)):
            return test
        case "+":
            return ir.Call(context.builder.use("Number", at), [value], [], at)
        case "void":
            return ir.NOTHING if isinstance(value, ir.Constant) else ir.Block([value], ir.NOTHING)
    return ir.Operation("neg" if operator == "-" else operator, [value], at)


def _ternary(context: Context, node: Node) -> ir.Expression:
    return ir.Conditional(
        context.expression(node.child_by_field_name("condition")),
        context.expression(node.child_by_field_name("consequence")),
        context.expression(node.child_by_field_name("alternative")),
    )


def _comma(context: Context, node: Node) -> ir.Expression:
    *effects, last = parts(node)
    body: list[ir.Statement] = []
    for effect in effects:
        context.statement(effect, body)
    return ir.Block(body, context.expression(last))


def _await(context: Context, node: Node) -> ir.Expression:
    value = context.expression(first_part(node))
    return value if isinstance(value, ir.Import) else ir.Await(value)


def _yield(context: Context, node: Node) -> ir.Expression:
    operand = first_part(node)
    value = ir.NOTHING if operand is None else context.expression(operand)
    if not any(child.type == "*" for child in node.children):
        return ir.Yield(value)
    item = context.builder.temporary()
    return ir.Block([ir.ForEach(item, value, [ir.Yield(item)], span_of(node))], ir.UNKNOWN)


def _inner(context: Context, node: Node) -> ir.Expression:
    return context.expression(first_part(node))


EXPRESSIONS: dict[str, ExpressionHandler] = {
    "identifier": _name,
    "type_identifier": _name,
    "this": _name,
    "meta_property": _name,
    "super": _super,
    "import": lambda context, node: context.builder.use("require", span_of(node)),
    "member_expression": _member,
    "nested_identifier": _member,
    "subscript_expression": _item,
    "call_expression": _call,
    "new_expression": _new,
    "binary_expression": _binary,
    "unary_expression": _unary,
    "ternary_expression": _ternary,
    "sequence_expression": _comma,
    "await_expression": _await,
    "yield_expression": _yield,
    "spread_element": lambda context, node: ir.Spread(_inner(context, node)),
    "parenthesized_expression": _inner,
    "non_null_expression": _inner,
    "satisfies_expression": _inner,
    "instantiation_expression": _inner,
    "decorator": _inner,
}
