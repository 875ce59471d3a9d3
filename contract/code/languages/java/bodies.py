"""Lower the expressions and statements that are Java's own.

`a.equals(b)` is `a == b`, `a.indexOf(b) >= 0` is `a.contains(b)`, `a.length() > 1` is `a.%has-several()`,
and a method reference is a function that passes its arguments on.
"""

from __future__ import annotations

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.definitions import ANONYMOUS, CONSTRUCTOR, Function
from contract.code.languages.c_family.expressions import first, of_type, parts, typed
from contract.code.languages.c_family.statements import Case
from contract.code.languages.java.names import Names
from contract.code.syntax import span_of

# Whether such a comparison of `indexOf` says that the text was found.
_IS_FOUND: dict[tuple[str, ir.Literal], bool] = {
    (">=", 0): True,
    (">", -1): True,
    ("!=", -1): True,
    ("<", 0): False,
    ("==", -1): False,
}


class Bodies(Names):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        # The variable that takes the value of each `switch` that is being lowered.
        self._switches: list[ir.Name] = []

    on_decimal_integer_literal = on_hex_integer_literal = Names.on_number_literal
    on_octal_integer_literal = on_decimal_floating_point_literal = Names.on_number_literal
    on_character_literal = Names.on_string_literal
    on_null_literal = Names.on_null
    on_this = Names.on_identifier
    on_ternary_expression = Names.on_conditional_expression
    on_constructor_body = on_synchronized_statement = Names.on_block
    on_try_with_resources_statement = Names.on_try_statement

    def combine(self, operator: str, left: ir.Expression, right: ir.Expression, at: ir.Span) -> ir.Expression:
        match left, right:
            case ir.Call(callee=ir.Member(owner=owner, name="indexOf"), arguments=[_]), ir.Constant(
                value=limit
            ):
                if (operator, limit) in _IS_FOUND:
                    test = ir.Call(ir.Member(owner, "contains", at), left.arguments, [], at)
                    return test if _IS_FOUND[operator, limit] else ir.Not(test)
            case ir.Call(callee=ir.Member(owner=owner, name="length"), arguments=[]), ir.Constant(value=1):
                if operator == ">":
                    return ir.Call(ir.Member(owner, "%has-several", at), [], [], at)
        return super().combine(operator, left, right, at)

    def parameters(self, function: Function, node: Node | None) -> None:
        for child in parts(node) if node and node.type != "identifier" else filter(None, [node]):
            if child.type == "identifier":
                self.parameter(function, self.text(child), span_of(child))
            elif child.type in ("formal_parameter", "spread_parameter"):
                is_variadic = child.type == "spread_parameter"
                name = self.text_of(parts(child)[-1] if is_variadic else child, "name")
                annotation = self.annotation(child.child_by_field_name("type"))
                parameter = self.parameter(function, name, span_of(child), annotation, is_variadic)
                parameter.decorators = [*self.annotations(child)]

    def annotations(self, node: Node) -> list[ir.Call]:
        """Each is a call, whose first argument is the element `value`."""
        calls = []
        for modifiers in of_type(node, "modifiers"):
            for annotation in of_type(modifiers, "annotation", "marker_annotation"):
                call = ir.Call(
                    self.type_of(annotation.child_by_field_name("name")), [], [], span_of(annotation)
                )
                for element in parts(annotation.child_by_field_name("arguments")):
                    is_pair = element.type == "element_value_pair"
                    key = self.text_of(element, "key") if is_pair else "value"
                    value = self.lower_field(element, "value") if is_pair else self.lower(element)
                    if key == "value":
                        call.arguments.append(value)
                    else:
                        call.keywords.append((key, value))
                calls.append(call)
        return calls

    def caught(self, clause: Node) -> tuple[list[ir.Expression], Node | None]:
        parameter = parts(clause)[0]
        types = [self.type_of(kind) for listed in of_type(parameter, "catch_type") for kind in parts(listed)]
        return types, parameter.child_by_field_name("name")

    def arm(self, case: Case) -> None:
        if case.ends_itself and case.statements and case.statements[0].type == "expression_statement":
            value = self.lower(first(case.statements[0]))
            self.body.append(ir.Assign(self._switches[-1], value, 0))
        else:
            super().arm(case)

    def on_field_access(self, node: Node) -> ir.Expression:
        name = self.text_of(node, "field")
        if name == "this":
            return typed(ir.UNKNOWN, self.type_of(node.child_by_field_name("object")))
        return self.in_package(node) or ir.Member(
            self.lower_field(node, "object"), self.field_name(name), span_of(node)
        )

    def on_super(self, node: Node) -> ir.Expression:
        self.read("this", span_of(node))
        return ir.Super()

    def on_array_access(self, node: Node) -> ir.Expression:
        return ir.Item(self.lower_field(node, "array"), self.lower_field(node, "index"), span_of(node))

    def on_method_invocation(self, node: Node) -> ir.Expression:
        name, at, owner = self.text_of(node, "name"), span_of(node), node.child_by_field_name("object")
        callee = ir.Member(self.lower(owner), name, at) if owner else self.method_named(name, at)
        arguments = self.lower_parts(node.child_by_field_name("arguments"))
        if name == "equals" and isinstance(callee, ir.Member) and 0 < len(arguments) < 3:
            return ir.Operation("==", [callee.owner, *arguments][-2:], at)
        return ir.Call(callee, arguments, [], at)

    def on_explicit_constructor_invocation(self, node: Node) -> ir.Expression:
        callee = ir.Member(self.lower_field(node, "constructor"), CONSTRUCTOR, span_of(node))
        return ir.Call(callee, self.lower_parts(node.child_by_field_name("arguments")), [], span_of(node))

    def on_array_creation_expression(self, node: Node) -> ir.Expression:
        return self.lower_field(node, "value")

    def on_array_initializer(self, node: Node) -> ir.Expression:
        return ir.Sequence(self.lower_parts(node))

    def on_element_value_array_initializer(self, node: Node) -> ir.Expression:
        items = self.lower_parts(node)
        return items[0] if len(items) == 1 else ir.Sequence(items)

    def on_cast_expression(self, node: Node) -> ir.Expression:
        value = self.lower_field(node, "value")
        if isinstance(value, ir.Constant) and not isinstance(value.value, str | None):
            return ir.UNKNOWN
        return typed(value, self.annotation(node.child_by_field_name("type")))

    def on_class_literal(self, node: Node) -> ir.Expression:
        return self.type_of(first(node))

    def on_instanceof_expression(self, node: Node) -> ir.Expression:
        value = self.lower_field(node, "left")
        kind = self.annotation(node.child_by_field_name("right"))
        self.define(node.child_by_field_name("name"), value, kind)
        return ir.Operation("instanceof", [value, kind or ir.UNKNOWN], span_of(node))

    def on_lambda_expression(self, node: Node) -> ir.Expression:
        body = node.child_by_field_name("body")
        with self.function(ANONYMOUS, node) as function:
            self.parameters(function, node.child_by_field_name("parameters"))
            if body and body.type != "block":
                self.body.append(ir.Return(self.lower(body), span_of(body)))
            else:
                self.statement(body)
        return function.closure

    def on_method_reference(self, node: Node) -> ir.Expression:
        owner, name, at = node.children[0], self.text(node.children[-1]), span_of(node)
        if name == "new":
            return self.type_of(owner)
        with self.function(ANONYMOUS, node) as function:
            value = ir.Name(self.parameter(function, "%argument", at).name, at)
            target = self.type_of(owner) if "type" in owner.type else self.lower(owner)
            calls = [ir.Call(ir.Member(target, name, at), [value], [], at)]
            if self.text(owner) == "String" or name.startswith(("get", "to")):
                calls = [ir.Call(ir.Member(value, name, at), [], [], at), *calls]
            self.body += [ir.If(ir.UNKNOWN, [ir.Return(call, at)], []) for call in calls[:-1]]
            self.body.append(ir.Return(calls[-1], at))
        return function.closure

    def on_local_variable_declaration(self, node: Node) -> None:
        annotation = self.annotation(node.child_by_field_name("type"))
        for declarator in node.children_by_field_name("declarator"):
            name, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
            if value:
                self.define(name, self.lower(value), annotation)
            else:
                self.scopes.declare(self.text(name), 0, annotation)

    def on_resource(self, node: Node) -> None:
        annotation = self.annotation(node.child_by_field_name("type"))
        self.define(node.child_by_field_name("name"), self.lower_field(node, "value"), annotation)

    def on_enhanced_for_statement(self, node: Node) -> None:
        with self.each(self.lower_field(node, "value"), span_of(node)) as element:
            annotation = self.annotation(node.child_by_field_name("type"))
            self.define(node.child_by_field_name("name"), element, annotation)
            self.statement(node.child_by_field_name("body"))

    def on_switch_expression(self, node: Node) -> ir.Expression:
        self._switches.append(result := self.builder.temporary())
        with self.collecting() as body:
            subject = self.stored(self.lower_field(node, "condition"))
            self.switch([self._case(subject, arm) for arm in parts(node.child_by_field_name("body"))])
        self._switches.pop()
        return ir.Block(body, result)

    def _case(self, subject: ir.Name, arm: Node) -> Case:
        tests: list[ir.Expression] = []
        for value in (value for label in of_type(arm, "switch_label") for value in parts(label)):
            for pattern in of_type(value, "type_pattern"):
                self.define(parts(pattern)[-1], subject, self.annotation(first(pattern)))
            is_value = value.type not in ("pattern", "guard")
            tests.append(
                ir.Operation("==", [subject, self.lower(value)], span_of(value)) if is_value else ir.UNKNOWN
            )
        statements = [child for child in parts(arm) if child.type != "switch_label"]
        return Case(tests, statements, ends_itself=arm.type == "switch_rule")

    def on_yield_statement(self, node: Node) -> None:
        if self._switches:
            self.body += [
                ir.Assign(self._switches[-1], self.lower(first(node)), 0),
                *self.jumps.jump("", True),
            ]
