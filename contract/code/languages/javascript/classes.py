"""Lower classes, and constructor functions with their prototypes.

Methods are assigned in the class's body, and so are static fields and fields that hold a function, which
behave as bound methods. A setter is named `set name`. Other fields, and TypeScript's parameter properties,
are assigned to `this` in the constructor, which is made if there is none. A decorated field is a Decorate
whose subject is the field's name as a Constant.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.context import FUNCTIONS, Body, Context, first_part, parts
from contract.code.languages.javascript.functions import (
    Completion,
    lower_function,
    parameter_nodes,
    pattern_of,
)
from contract.code.languages.javascript.literals import modifiers_of, name_of
from contract.code.languages.javascript.prototypes import Prototype
from contract.code.languages.javascript.typescript import annotation, typed
from contract.code.syntax import span_of

_CONSTRUCTOR = "constructor"
_FIELDS = frozenset({"field_definition", "public_field_definition"})
_PROPERTY_MODIFIERS = frozenset({"accessibility_modifier", "override_modifier", "readonly"})


def lower_class(context: Context, node: Node, name: str) -> ir.Expression:
    heritage = first_part(next((child for child in node.children if child.type == "class_heritage"), None))
    if heritage is not None and heritage.type == "extends_clause":
        heritage = heritage.child_by_field_name("value")
    bases = [] if heritage is None or heritage.type == "implements_clause" else [context.expression(heritage)]
    members = parts(node.child_by_field_name("body"))
    statics = [member for member in members if member.type in _FIELDS and _is_static(member)]
    values = [value for member in statics if (value := member.child_by_field_name("value"))]
    definition = _Definition(context, name, values)
    definition.add_members(members, bool(bases), span_of(node))
    return definition.finish(bases, span_of(node))


def lower_prototype(context: Context, constructor: Node, name: str, prototype: Prototype) -> ir.Expression:
    bases = [context.expression(base) for base in prototype.bases]
    definition = _Definition(context, name, [value for _, value in prototype.members])

    def call_super(body: Body) -> None:
        body[:] = [_as_super_call(statement, bases) for statement in body]

    definition.add_method(_CONSTRUCTOR, ir.Receiver.INSTANCE, constructor, call_super)
    for (first, *aliases), value in prototype.members:
        if value.type == "method_definition":
            member = definition.add_method(*_method_kind(first, value), value)
        elif value.type in FUNCTIONS:
            member = definition.add_method(first, ir.Receiver.INSTANCE, value)
        else:
            member = definition.add_value(first, value)
        for alias in aliases:
            context.assign(context.builder.declare(alias, member.at), member, member.at, definition.body)
    return definition.finish(bases, span_of(constructor))


def decorators_of(context: Context, node: Node) -> list[ir.Expression]:
    return [context.expression(child) for child in node.children_by_field_name("decorator")]


class _Definition:
    """A class whose body is being lowered."""

    def __init__(self, context: Context, name: str, values: list[Node]) -> None:
        self.body: Body = []
        self._context = context
        self._before: Body = []
        self._fields: list[tuple[str, Node]] = []
        # Read outside, because in the class's body a member would hide the variable of the same name.
        self._variables = {
            value: context.stored(context.scopes.read(context.text(value), span_of(value)), 0, self._before)
            for value in values
            if value.type in {"identifier", "shorthand_property_identifier"}
        }
        context.builder.begin_class(name)
        context.scopes.begin_function()
        context.scopes.alias("this", name)

    def finish(self, bases: list[ir.Expression], at: ir.Span) -> ir.Expression:
        self._context.scopes.end_function()
        value = self._context.builder.end_class(at, bases, self.body)
        return ir.Block(self._before, value) if self._before else value

    def add_method(
        self, name: str, receiver: ir.Receiver, node: Node, complete: Completion | None = None
    ) -> ir.Name:
        return self._add(name, lower_function(self._context, node, name, receiver, complete), span_of(node))

    def add_value(self, name: str, node: Node, declared: ir.Expression | None = None) -> ir.Name:
        value = self._variables.get(node) or self._context.expression(node)
        return self._add(name, typed(value, declared), span_of(node))

    def add_members(self, members: list[Node], inherits: bool, at: ir.Span) -> None:
        context = self._context
        constructor = None
        # The TypeScript grammar puts a method's decorators before it rather than in it.
        decorators: list[ir.Expression] = []
        for member in members:
            if member.type == "decorator":
                decorators.append(context.expression(member))
                continue
            decorators += decorators_of(context, member)
            name = name_of(
                context, member.child_by_field_name("name") or member.child_by_field_name("property")
            )
            subject: ir.Expression | None = None
            if member.type in _FIELDS:
                subject = self._add_field(name, member)
            elif member.type == "method_definition" and name == _CONSTRUCTOR:
                constructor = member
                self._add_parameter_properties(member)
            elif member.type == "method_definition":
                subject = self.add_method(*_method_kind(name, member), member)
            elif member.type in {"class_static_block", "ERROR"}:
                for child in parts(member):
                    context.statement(child, self.body)
            if decorators and subject:
                self.body.append(ir.Decorate(decorators, subject, span_of(member)))
            decorators = []
        if constructor is not None:
            self.add_method(_CONSTRUCTOR, ir.Receiver.INSTANCE, constructor, self._initialise_fields)
        elif self._fields:
            self._add_default_constructor(inherits, at)

    def _add(self, name: str, value: ir.Expression, at: ir.Span) -> ir.Name:
        member = self._context.builder.declare(name, at)
        self._context.assign(member, value, at, self.body)
        return member

    def _add_field(self, name: str, field: Node) -> ir.Expression:
        value = field.child_by_field_name("value")
        if value is not None and value.type in FUNCTIONS:
            return self.add_method(
                name, ir.Receiver.CLASS if _is_static(field) else ir.Receiver.INSTANCE, value
            )
        if declared := annotation(self._context, field.child_by_field_name("type")):
            self._context.builder.declare_field(name, declared)
        if value is not None and _is_static(field):
            self.add_value(name, value, declared)
        elif value is not None:
            self._fields.append((name, value))
        return ir.Constant(name)

    def _add_parameter_properties(self, constructor: Node) -> None:
        properties = []
        for parameter in parameter_nodes(constructor):
            if any(child.type in _PROPERTY_MODIFIERS for child in parameter.children):
                name = self._context.text(pattern_of(parameter))
                properties.append((name, pattern_of(parameter)))
                if declared := annotation(self._context, parameter.child_by_field_name("type")):
                    self._context.builder.declare_field(name, declared)
        self._fields[:0] = properties

    def _initialise_fields(self, body: Body) -> None:
        assignments: Body = []
        for name, value in self._fields:
            at = span_of(value)
            field = ir.Member(self._context.builder.use("this", at), name, at)
            self._context.assign(field, self._context.expression(value), at, assignments)
        start = next(
            (position + 1 for position, statement in enumerate(body) if _is_super_call(statement)), 0
        )
        body[start:start] = assignments

    def _add_default_constructor(self, inherits: bool, at: ir.Span) -> None:
        builder, scopes = self._context.builder, self._context.scopes
        builder.begin_function(_CONSTRUCTOR)
        scopes.begin_function()
        parameters = [ir.Parameter(scopes.declare("this").ir_name, at)]
        body: Body = []
        if inherits:
            parameters.append(ir.Parameter("arguments", at, ir.Collects.OTHER_POSITIONS))
            body.append(_super_call([ir.Spread(builder.use("arguments", at))], at))
        self._initialise_fields(body)
        scopes.end_function()
        self._add(_CONSTRUCTOR, builder.end_function(at, parameters, body, ir.Receiver.INSTANCE), at)


def _is_static(member: Node) -> bool:
    return "static" in modifiers_of(member)


def _method_kind(name: str, method: Node) -> tuple[str, ir.Receiver]:
    modifiers = modifiers_of(method)
    if "get" in modifiers:
        return name, ir.Receiver.PROPERTY
    receiver = ir.Receiver.CLASS if "static" in modifiers else ir.Receiver.INSTANCE
    return f"set {name}" if "set" in modifiers else name, receiver


def _super_call(arguments: list[ir.Expression], at: ir.Span) -> ir.Call:
    return ir.Call(ir.Member(ir.Super(), _CONSTRUCTOR, at), arguments, [], at)


def _is_super_call(statement: ir.Statement) -> bool:
    match statement:
        case ir.Call(callee=ir.Member(owner=ir.Super(), name="constructor")):
            return True
    return False


def _as_super_call(statement: ir.Statement, bases: list[ir.Expression]) -> ir.Statement:
    """`Base.call(this, a)` is how a constructor function writes `super(a)`."""
    match statement:
        case ir.Call(
            callee=ir.Member(name="call" | "apply" as how), arguments=[ir.Name(name="this"), *arguments]
        ) if bases and _dotted(statement.callee) == f"{_dotted(bases[0])}.{how}":
            return _super_call(arguments if how == "call" else [*map(ir.Spread, arguments)], statement.at)
    return statement


def _dotted(value: ir.Expression) -> str:
    if isinstance(value, ir.Member):
        return f"{_dotted(value.owner)}.{value.name}"
    return value.name if isinstance(value, ir.Name) else ""
