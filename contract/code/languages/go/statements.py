"""Lower the statements that are Go's own.

Several results are a Mapping with a Sequence under `%results`, and the Operation `result` picks one, or
`found` the last if that is a flag. An error that is sure not to be nil is True, so that what a function has
checked is known where it gives nil.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.expressions import either, first, of_type, parts, typed
from contract.code.languages.c_family.statements import Case
from contract.code.languages.go.expressions import Expressions, has_key
from contract.code.syntax import span_of

_MAKES_ERROR = ("errors.New(", "fmt.Errorf(", "errors.Errorf(", "&")
_RECEIVED = re.compile(r"(?:<-|\brange\b)\s*([\w.]+)")
# A library's declarations are out of sight, so a last result's name tells a flag from an error.
_SAYS_YES = re.compile(r"(?:ok|exists?|found|present|valid|is|has)(?:[A-Z]\w*)?|\w+(?:OK|Ok|Exists|Found)")


class Result(NamedTuple):
    name: str
    annotation: ir.Expression | None
    is_error: bool


class Statements(Expressions):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.results: list[Result] = []
        # Those that this function has started, each with the names that it may receive from.
        self.goroutines: list[tuple[ir.Call, set[str]]] = []
        self._not_nil: list[str] = []

    on_defer_statement = Expressions.on_expression_statement
    on_inc_statement = on_dec_statement = Expressions.on_update_expression

    def values(self, node: Node | None, targets: list[Node]) -> list[ir.Expression]:
        """A value for each target."""
        count = len(targets) or 1
        values = self.lower_parts(node) if node and node.type == "expression_list" else [self.lower(node)]
        if len(values) != 1 or count == 1:
            values = [self._held(value) for value in values] if count > 1 else values
            return (values + [ir.UNKNOWN] * count)[:count]
        whole = values[0]
        if isinstance(whole, ir.Item) and count == 2:
            return [whole, self._held(has_key(whole))]
        held = self.stored(whole)
        results: list[ir.Expression] = [
            ir.Operation("result", [held, ir.Constant(index), ir.Constant(index == count - 1)], 0)
            for index in range(count)
        ]
        results[0] = typed(results[0], self._type_argument(first(node)))
        if _SAYS_YES.fullmatch(self.text(targets[-1])) or of_type(node, "type_assertion_expression"):
            results[-1] = ir.Operation("found", [held, ir.Constant(count - 1), ir.Constant(True)], 0)
        return results

    def _type_argument(self, call: Node | None) -> ir.Expression | None:
        """A type is written out in a call, as in `decode[Order](r)`, where only its result has that type."""
        generic = call and (call.child_by_field_name("type") or call)
        listed = parts(generic and generic.child_by_field_name("type_arguments"))
        return self.annotation(listed[0]) if len(listed) == 1 else None

    def _held(self, value: ir.Expression) -> ir.Expression:
        """All the values of an assignment are read before any target is written."""
        temporary = self.builder.temporary()
        self.body.append(ir.Assign(temporary, value, 0))
        return temporary

    def _assign(self, node: Node, values: list[ir.Expression]) -> None:
        declares = any(child.type == ":=" for child in node.children)
        for target, value in zip(parts(node.child_by_field_name("left")), values, strict=False):
            if self.text(target) == "_":
                self.add(value)
            elif declares and not self.scopes.is_in_this_block(self.text(target)):
                self.define(target, value)
            elif target.type == "unary_expression":
                self.body.append(ir.Assign(ir.Item(self.lower(target), ir.UNKNOWN, 0), value, span_of(node)))
            else:
                self.body.append(self.assignment(target, value, span_of(node)))

    def on_assignment_statement(self, node: Node) -> None:
        targets = parts(node.child_by_field_name("left"))
        values = self.values(node.child_by_field_name("right"), targets)
        if operator := self.text_of(node, "operator").removesuffix("="):
            values = [self.combine(operator, self.lower(targets[0]), values[0], span_of(node))]
        self._assign(node, values)
        self._note_made(targets, first(node.child_by_field_name("right")))

    def _note_made(self, targets: list[Node], value: Node | None) -> None:
        """A field may be given a function that one of another package makes."""
        if value and value.type == "call_expression" and targets and targets[0].type == "selector_expression":
            maker = self.text_of(value, "function").split(".")
            if len(maker) == 2 and maker[0] in self.packages and not self.scopes.is_local(maker[0]):
                made = ir.Call(ir.Member(self.free_name(maker[0], 0), maker[1], 0), [], [], 0)
                result = ir.Operation("result", [made, ir.Constant(0), ir.Constant(False)], 0)
                self.stored_in_fields.setdefault(self.text_of(targets[0], "field"), []).append(result)

    on_short_var_declaration = on_receive_statement = on_assignment_statement

    def on_var_spec(self, node: Node) -> None:
        names, kind = of_type(node, "identifier"), node.child_by_field_name("type")
        names = [name for name in names if name in node.children_by_field_name("name")]
        if written := node.child_by_field_name("value"):
            values = self.values(written, names)
        else:
            zero = ir.Constant("") if self.text(kind) == "string" and self.scopes.depth else ir.UNKNOWN
            values = [zero] * len(names)
        for name, value in zip(names, values, strict=True):
            self.define(name, value, self.annotation(kind))

    on_const_spec = on_var_spec

    def on_block(self, node: Node) -> None:
        # Bare blocks set groups of routes apart, and the surface reads a variable by its last value.
        is_bare = node.parent is not None and node.parent.type == "statement_list"
        with self.scopes.section() if is_bare else self.scopes.block():
            self.statements(parts(node))

    def on_statement_list(self, node: Node) -> None:
        self.statements(parts(node))

    on_var_declaration = on_var_spec_list = on_const_declaration = on_type_declaration = on_statement_list

    def on_go_statement(self, node: Node) -> None:
        call = self.lower(first(node))
        if isinstance(call, ir.Call) and isinstance(call.callee, ir.Closure):
            call.callee = self.stored(call.callee)
            self.goroutines.append((call, set(_RECEIVED.findall(self.text(node)))))
        self.add(call)

    def on_send_statement(self, node: Node) -> None:
        """A goroutine that receives from the channel is followed again, now that there is more in it."""
        channel, name = self.lower_field(node, "channel"), self.text_of(node, "channel")
        self.body.append(
            ir.Assign(ir.Item(channel, ir.UNKNOWN, 0), self.lower_field(node, "value"), span_of(node))
        )
        self.body += [ir.If(ir.UNKNOWN, [call], []) for call, heard in self.goroutines if name in heard]

    def on_if_statement(self, node: Node) -> None:
        with self.scopes.block():
            self.statement(node.child_by_field_name("initializer"))
            test = self.test(node.child_by_field_name("condition"))
            self._not_nil.append(self.text_of(node, "condition").removesuffix(" != nil"))
            then = self.branch(node.child_by_field_name("consequence"))
            self._not_nil.pop()
            self.body.append(ir.If(test, then, self.branch(node.child_by_field_name("alternative"))))

    def on_for_statement(self, node: Node) -> None:
        header, body = parts(node)[0], node.child_by_field_name("body")
        if header.type == "range_clause":
            items = self.stored(self.lower_field(header, "right"))
            with self.each(ir.Operation("keys", [items], 0), span_of(header)) as key:
                element = ir.Item(items, ir.UNKNOWN, span_of(header))
                # A channel or an iterator gives its elements where a map gives its keys.
                is_alone = len(parts(header.child_by_field_name("left"))) == 1
                self._assign(header, [either([key, element])] if is_alone else [key, element])
                self.statement(body)
        elif header.type in ("for_clause", "block"):
            super().on_for_statement(node)
        else:
            self.loop(header, body)

    def on_expression_switch_statement(self, node: Node) -> None:
        with self.scopes.block():
            self.statement(node.child_by_field_name("initializer"))
            written = node.child_by_field_name("value")
            subject = self.stored(self.lower(written)) if written else None
            for alias in parts(node.child_by_field_name("alias")):
                self.define(alias, subject or ir.UNKNOWN)
            arms = of_type(node, "expression_case", "type_case", "communication_case", "default_case")
            self.switch([self._case(subject, arm) for arm in arms])

    on_type_switch_statement = on_select_statement = on_expression_switch_statement

    def _case(self, subject: ir.Name | None, arm: Node) -> Case:
        tests: list[ir.Expression] = [] if arm.type in ("default_case", "expression_case") else [ir.UNKNOWN]
        for value in parts(arm.child_by_field_name("value")):
            test = self.test(value)
            tests.append(ir.Operation("==", [subject, test], span_of(value)) if subject else test)
        statements = [each for listed in of_type(arm, "statement_list") for each in parts(listed)]
        goes_on = bool(statements) and statements[-1].type == "fallthrough_statement"
        return Case(tests, arm.children_by_field_name("communication") + statements, ends_itself=not goes_on)

    def on_return_statement(self, node: Node) -> None:
        written, at = parts(first(node)), span_of(node)
        if written and len(written) == len(self.results):
            values = [self._returned(*pair) for pair in zip(written, self.results, strict=True)]
        elif written:
            values = [self.lower(written[0])]
        else:
            values = [self.read(result.name, at) for result in self.results] or [ir.NOTHING]
        several = ir.Mapping([(ir.Constant("%results"), ir.Sequence(values))], at)
        self.body.append(ir.Return(values[0] if len(values) == 1 else several, at))

    def _returned(self, node: Node, result: Result) -> ir.Expression:
        text = self.text(node)
        # Nothing in this function can change a variable through the address that it returns.
        is_address = node.type == "unary_expression" and text.startswith("&")
        value = self.lower(first(node) if is_address else node)
        is_declared = text.rpartition(".")[2].startswith("Err") and node.type != "call_expression"
        if result.is_error and (text.startswith(_MAKES_ERROR) or is_declared or text in self._not_nil):
            return ir.Block([value], ir.Constant(True))
        return typed(value, result.annotation)
