"""Lower the expressions that these languages spell alike.

A node goes to the method named `on_` and its type. `/` is the Operation `quotient`, `%` is `remainder`, and
a character is a text.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeAlias

from tree_sitter import Node

from contract.code import ir
from contract.code.builder import ModuleBuilder
from contract.code.languages.c_family.scopes import Scopes
from contract.code.syntax import number, span_of

Body: TypeAlias = list[ir.Statement]

_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([0-7]{1,3})|(.))", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "\n": ""}
_OPERATORS = {"/": "quotient", "%": "remainder"}


class Expressions:
    _handlers: ClassVar[dict[str, Callable[[Any, Node], ir.Expression | None]]]

    def __init_subclass__(cls) -> None:
        cls._handlers = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("on_")}

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.builder = ModuleBuilder()
        self.scopes = Scopes(self.builder)
        self.body: Body = []
        self.stored_in_fields: dict[str, list[ir.Expression]] = {}

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def text_of(self, node: Node, field: str) -> str:
        return self.text(node.child_by_field_name(field))

    def lower(self, node: Node | None) -> ir.Expression:
        """A statement's handler adds to `body`, and has no value."""
        if node is None:
            return ir.UNKNOWN
        if handler := self._handlers.get(node.type):
            return handler(self, node) or ir.UNKNOWN
        values = [value for value in self.lower_parts(node) if value is not ir.UNKNOWN]
        return ir.Opaque(values) if values else ir.UNKNOWN

    def lower_field(self, node: Node, field: str) -> ir.Expression:
        return self.lower(node.child_by_field_name(field))

    def lower_parts(self, node: Node | None) -> list[ir.Expression]:
        return [self.lower(child) for child in parts(node)]

    def free_name(self, name: str, at: ir.Span) -> ir.Expression:
        """What a name stands for when no variable in sight has it."""
        return ir.Name(name, at)

    def read(self, name: str, at: ir.Span) -> ir.Expression:
        variable = self.scopes.find(name)
        return self.builder.use(variable.name, at) if variable else self.free_name(name, at)

    def assignment(self, left: Node, value: ir.Expression, at: ir.Span) -> ir.Assign:
        if left.type == "identifier" and (variable := self.scopes.find(self.text(left))):
            if variable.depth != self.scopes.depth:
                self.builder.rebind_outer(variable.name)
            value = typed(value, variable.annotation)
        if isinstance(target := self.lower(left), ir.Member):
            self.note_stored(target.name, value)
        return self.builder.assign(target, value, at)

    def note_stored(self, field: str, value: ir.Expression) -> None:
        """Remember what may be a function, so that a call of the field can be followed to it."""
        match value:
            case ir.Name(name=name) if name.startswith("%") or self.scopes.is_local(name.partition("%")[0]):
                pass
            case ir.Name() | ir.Closure() | ir.Member(owner=ir.Import()):
                self.stored_in_fields.setdefault(field, []).append(value)
            case ir.Member(owner=owner) if annotation := self.type_of_owner(owner):
                method = ir.Member(ir.Typed(ir.UNKNOWN, annotation), value.name, 0)
                self.stored_in_fields.setdefault(field, []).append(method)

    def type_of_owner(self, value: ir.Expression) -> ir.Expression | None:
        """Where a method can be taken from its object as a value, the object's type."""
        return None

    def combine(self, operator: str, left: ir.Expression, right: ir.Expression, at: ir.Span) -> ir.Expression:
        if operator in ("&&", "||", "and", "or"):
            return ir.Logical(operator in ("&&", "and"), left, right)
        if operator == "!=":
            return ir.Not(ir.Operation("==", [left, right], at))
        if operator == "+" and isinstance(left, ir.Operation) and left.operator == "+":
            return ir.Operation("+", [*left.operands, right], at)
        return ir.Operation(_OPERATORS.get(operator, operator), [left, right], at)

    def on_identifier(self, node: Node) -> ir.Expression:
        return self.read(self.text(node), span_of(node))

    def on_parenthesized_expression(self, node: Node) -> ir.Expression:
        return self.lower(first(node))

    def on_binary_expression(self, node: Node) -> ir.Expression:
        # A long text is a chain that leans left, which recursion could not follow to its end.
        chain = [node]
        while (left := chain[-1].child_by_field_name("left")) and left.type == node.type:
            chain.append(left)
        value = self.lower(left)
        for link in reversed(chain):
            right = self.lower_field(link, "right")
            value = self.combine(self.text_of(link, "operator"), value, right, span_of(link))
        return value

    def on_unary_expression(self, node: Node) -> ir.Expression:
        operator, value = self.text(node.child(0)), self.lower(parts(node)[-1])
        if operator in ("!", "not"):
            return ir.Not(value)
        if operator == "-" and isinstance(value, ir.Constant) and isinstance(value.value, int | float):
            return ir.Constant(-value.value)
        if operator == "-":
            return ir.Operation("neg", [value], span_of(node))
        return ir.Opaque([value]) if operator in ("~", "^") else value

    def on_assignment_expression(self, node: Node) -> ir.Expression:
        left, value = node.child_by_field_name("left") or node.children[0], self.lower_field(node, "right")
        if operator := self.text_of(node, "operator").removesuffix("="):
            value = self.combine(operator, self.lower(left), value, span_of(node))
        assignment = self.assignment(left, value, span_of(node))
        return ir.Block([assignment], assignment.target)

    def on_update_expression(self, node: Node) -> ir.Expression:
        counter = parts(node)[0]
        return ir.Block([self.assignment(counter, ir.Opaque([self.lower(counter)]), 0)], ir.UNKNOWN)

    def on_conditional_expression(self, node: Node) -> ir.Expression:
        test, then = self.lower_field(node, "condition"), self.lower_field(node, "consequence")
        return ir.Conditional(test, then, self.lower_field(node, "alternative"))

    def on_string_literal(self, node: Node) -> ir.Expression:
        return string(self.text(node))

    def on_number_literal(self, node: Node) -> ir.Expression:
        return numeral(self.text(node))

    def on_true(self, _node: Node) -> ir.Expression:
        return ir.Constant(True)

    def on_false(self, _node: Node) -> ir.Expression:
        return ir.Constant(False)

    def on_null(self, _node: Node) -> ir.Expression:
        return ir.NOTHING


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [] if node is None else [child for child in node.named_children if "comment" not in child.type]


def first(node: Node | None) -> Node | None:
    return next(iter(parts(node)), None)


def of_type(node: Node | None, *types: str) -> list[Node]:
    return [] if node is None else [child for child in node.named_children if child.type in types]


def typed(value: ir.Expression, annotation: ir.Expression | None) -> ir.Expression:
    return value if annotation is None or isinstance(value, ir.Constant) else ir.Typed(value, annotation)


def either(values: Iterable[ir.Expression]) -> ir.Expression:
    result, *others = values
    for other in others:
        result = ir.Conditional(ir.UNKNOWN, result, other)
    return result


def string(literal: str) -> ir.Constant:
    """The text between the quotes, whatever prefix stands before them."""
    quote = '"""' if literal.startswith('"""') else literal[-1:]
    content = literal[literal.find(quote) + len(quote) : -len(quote) or None]
    return ir.Constant(content if quote == "`" else _ESCAPE.sub(_unescaped, content))


def numeral(literal: str) -> ir.Expression:
    digits = literal.rstrip("uUlL")
    return number(f"0o{digits}" if digits.isdecimal() and digits[0] == "0" else digits)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return _CONTROLS.get(escape[4], escape[4])
    code = int(escape[3], 8) if escape[3] else int(escape[1] or escape[2], 16)
    return "?" if 0xD800 <= code <= 0xDFFF else chr(code)
