"""Lower the expressions and statements that are C's and C++'s own.

A pointer is what it points to, wherever in it that is. Namespaces are dropped. `sizeof` is unknown, and a sum
of numbers is the Operation `sum`. `stream >> x` is a call of `%extract`, and `stream << x` one of `%insert`.
"""

from __future__ import annotations

from collections.abc import Iterable

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c import idioms
from contract.code.languages.c_family.definitions import Definitions
from contract.code.languages.c_family.expressions import either, first, of_type, parts, typed
from contract.code.languages.c_family.statements import Case
from contract.code.syntax import span_of
from contract.code.terms import text_of

_CASTS = frozenset({"static_cast", "dynamic_cast", "const_cast", "reinterpret_cast"})


class Bodies(Definitions):
    is_cpp = False

    on_char_literal = Definitions.on_string_literal
    on_compound_statement = Definitions.on_block
    on_else_clause = on_init_statement = Definitions.on_expression_statement
    on_this = Definitions.on_identifier

    def annotation(self, node: Node | None) -> ir.Expression | None:
        while node and node.type in ("qualified_identifier", "template_type", "struct_specifier"):
            if node.type == "template_type" and self.text_of(node, "name") in ("unique_ptr", "shared_ptr"):
                pointee = first(node.child_by_field_name("arguments"))
                return self.annotation(pointee and pointee.child_by_field_name("type"))
            node = node.child_by_field_name("name")
        return ir.Name(self.text(node), 0) if node and node.type == "type_identifier" else None

    def free_name(self, name: str, at: ir.Span) -> ir.Expression:
        """In a method, it may be a member that some header declares."""
        if this := self.scopes.find("this"):
            return either([ir.Member(self.builder.use(this.name, at), name, at), ir.Name(name, at)])
        return ir.Name(name, at)

    def assignment(self, left: Node, value: ir.Expression, at: ir.Span) -> ir.Assign:
        assignment = super().assignment(left, changeable(value), at)
        target = assignment.target
        if isinstance(target, ir.Conditional):
            return self.builder.assign(target.then, assignment.value, at)
        if left.type == "pointer_expression":
            return ir.Assign(ir.Item(target, ir.UNKNOWN, at), assignment.value, at)
        return assignment

    def combine(self, operator: str, left: ir.Expression, right: ir.Expression, at: ir.Span) -> ir.Expression:
        variable = self.scopes.find(left.name.partition("%")[0]) if isinstance(left, ir.Name) else None
        if operator in ("+", "-") and variable and variable.is_pointer:
            return (
                left if operator == "+" or isinstance(right, ir.Constant) else ir.Block([right], ir.UNKNOWN)
            )
        if self.is_cpp and (streamed := idioms.streamed(operator, left, right, at)):
            return streamed
        if test := idioms.compared(operator, left, right, at):
            return test
        is_number = isinstance(right, ir.Constant) and not isinstance(right.value, str)
        if operator == "+" and (is_number or not self.is_cpp):
            operator = "sum"
        return super().combine(operator, left, right, at)

    def on_concatenated_string(self, node: Node) -> ir.Expression:
        # What stands beside a literal is a macro, and never a member.
        pieces = [
            ir.Name(self.text(part), 0) if part.type == "identifier" else self.lower(part)
            for part in parts(node)
        ]
        return ir.Interpolation(pieces, span_of(node))

    def on_update_expression(self, node: Node) -> ir.Expression:
        return self.lower(first(node))

    def on_sizeof_expression(self, _node: Node) -> ir.Expression:
        return ir.UNKNOWN

    def on_pointer_expression(self, node: Node) -> ir.Expression:
        value = self.lower_field(node, "argument")
        if self.text(node.child(0)) == "*" and (self._is_tested(node) or self._is_copied_out(node)):
            # A test of one character says nothing of the rest of the text.
            return ir.Opaque([value])
        return value.owner if isinstance(value, ir.Item) and self.text(node.child(0)) == "&" else value

    def _is_tested(self, node: Node) -> bool:
        """Whether only its truth is asked for, or its being equal to a literal."""
        while node.parent and node.parent.type in ("parenthesized_expression", "condition_clause"):
            node = node.parent
        user = node.parent or node
        operator = self.text_of(user, "operator")
        if operator in ("==", "!="):
            return bool(of_type(user, "char_literal", "number_literal"))
        return operator in ("!", "&&", "||") or user.child_by_field_name("condition") == node

    def _is_copied_out(self, node: Node) -> bool:
        """Whether it is read through a pointer to a built-in type, into a variable that is no pointer."""
        pointer = self.scopes.find(self.text_of(node, "argument").strip("+- "))
        if pointer is None or not pointer.is_pointer or pointer.annotation or node.parent is None:
            return False
        if declarator := node.parent.child_by_field_name("declarator"):
            return declarator.type == "identifier"
        is_assigned = node.parent.type == "assignment_expression"
        target = self.scopes.find(self.text_of(node.parent, "left")) if is_assigned else None
        return target is not None and not target.is_pointer

    def loop(self, test: Node | None, body: Node | None, updates: Iterable[Node] = ()) -> None:
        super().loop(test, body, updates)
        if name := idioms.text_vetted_by(self.text(test), self.text(body)):
            self.body.append(ir.Call(ir.Name("%vetted", 0), [self.read(name, 0)], [], 0))

    def on_cast_expression(self, node: Node) -> ir.Expression:
        return self.lower_field(node, "value")

    on_compound_literal_expression = on_cast_expression

    def on_field_expression(self, node: Node) -> ir.Expression:
        return ir.Member(self.lower_field(node, "argument"), self.text_of(node, "field"), span_of(node))

    def on_subscript_expression(self, node: Node) -> ir.Expression:
        index = node.child_by_field_name("index") or first(node.child_by_field_name("indices"))
        return ir.Item(self.lower_field(node, "argument"), self.lower(index), span_of(node))

    def on_qualified_identifier(self, node: Node) -> ir.Expression:
        scope, name = self.text_of(node, "scope"), node.child_by_field_name("name")
        if name is None or name.type != "identifier":
            return self.lower(name)
        owner = ir.Member(ir.Name(scope, 0), self.text(name), span_of(node))
        return owner if scope[:1].isupper() else ir.Name(self.text(name), span_of(node))

    def on_template_function(self, node: Node) -> ir.Expression:
        return self.lower_field(node, "name")

    def on_call_expression(self, node: Node) -> ir.Expression:
        function, arguments = (
            node.child_by_field_name("function"),
            self.lower_parts(node.child_by_field_name("arguments")),
        )
        if arguments and function and self.text_of(function, "name") in _CASTS:
            return arguments[0]
        if made := self._made_by(function):
            return ir.Call(made, arguments, [], span_of(node))
        if arguments and self.text(function).removeprefix("std::") == "strtok":
            return idioms.next_token(arguments, span_of(node))
        return ir.Call(self.lower(function), arguments, [], span_of(node))

    def _made_by(self, function: Node | None) -> ir.Expression | None:
        """The class that `make_unique<T>` or `make_shared<T>` constructs."""
        while function and function.type == "qualified_identifier":
            function = function.child_by_field_name("name")
        if function is None or self.text_of(function, "name") not in ("make_unique", "make_shared"):
            return None
        kind = first(function.child_by_field_name("arguments"))
        return self.annotation(kind and kind.child_by_field_name("type"))

    def on_new_expression(self, node: Node) -> ir.Expression:
        kind = self.annotation(node.child_by_field_name("type")) or ir.UNKNOWN
        return ir.Call(kind, self.lower_parts(node.child_by_field_name("arguments")), [], span_of(node))

    def on_comma_expression(self, node: Node) -> ir.Expression:
        with self.collecting() as body:
            self.statement(node.child_by_field_name("left"))
            last = self.stored(self.lower_field(node, "right"))
        return ir.Block(body, last)

    def on_initializer_list(self, node: Node) -> ir.Expression:
        entries: list[tuple[ir.Expression | None, ir.Expression]] = [
            (ir.Constant(self.text_of(pair, "designator").lstrip(".")), self.lower_field(pair, "value"))
            for pair in of_type(node, "initializer_pair")
        ]
        for key, value in entries:
            self.note_stored(text_of(key) or "", value)
        return ir.Mapping(entries, span_of(node)) if entries else ir.Sequence(self.lower_parts(node))

    def on_condition_clause(self, node: Node) -> ir.Expression:
        self.statement(node.child_by_field_name("initializer"))
        return self.lower_field(node, "value")

    def on_switch_statement(self, node: Node) -> None:
        subject = self.stored(self.lower_field(node, "condition"))
        cases: list[Case] = []
        with self.scopes.block():
            for child in parts(node.child_by_field_name("body")):
                value = child.child_by_field_name("value")
                if child.type == "case_statement":
                    test = ir.Operation("==", [subject, self.lower(value)], span_of(child))
                    cases.append(Case([test], parts(child)[1:]) if value else Case([], parts(child)))
                else:
                    # Arms under a preprocessor's conditional, or declarations before the first arm.
                    cases.append(Case([ir.UNKNOWN], [child]))
            self.switch(cases)

    def on_case_statement(self, node: Node) -> None:
        with self.collecting() as body:
            self.statements(parts(node))
        self.body.append(ir.If(ir.UNKNOWN, body, []))

    def on_return_statement(self, node: Node) -> None:
        value = self.lower(first(node))
        self.body.append(ir.Return(typed(value, self.return_type), span_of(node)))


def changeable(value: ir.Expression) -> ir.Expression:
    """Any pointer, reference or macro may change a variable, so a number in one decides no branch."""
    return ir.UNKNOWN if isinstance(value, ir.Constant) and not isinstance(value.value, str) else value
