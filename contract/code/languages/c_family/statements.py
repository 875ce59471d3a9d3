"""Lower the statements that these languages spell alike."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.expressions import Body, Expressions, first, of_type, parts, typed
from contract.code.languages.c_family.jumps import Breakable, Jumps, falls_through, once
from contract.code.syntax import span_of

_GOTO = re.compile(rb"\bgoto\s+(\w+)")


class Case(NamedTuple):
    """One arm of a `switch`. With no tests it is the default."""

    tests: list[ir.Expression]
    statements: list[Node]
    ends_itself: bool = False


class Statements(Expressions):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.jumps = Jumps(self.builder)
        self.return_type: ir.Expression | None = None
        # The label that the next loop takes.
        self._label = ""
        self._goto_labels = {label.decode() for label in _GOTO.findall(source)} if b"goto" in source else ()

    @contextlib.contextmanager
    def collecting(self) -> Iterator[Body]:
        """Gather the statements of a block of their own."""
        outer, self.body = self.body, []
        with self.scopes.block():
            yield self.body
        self.body = outer

    def statement(self, node: Node | None) -> None:
        self.add(self.lower(node))

    def add(self, value: ir.Expression) -> None:
        if isinstance(value, ir.Block):
            self.body += value.body
            if isinstance(value.result, ir.Call):
                self.body.append(value.result)
        elif not isinstance(value, ir.Constant | ir.Name) and value is not ir.UNKNOWN:
            self.body.append(value)

    def statements(self, nodes: list[Node]) -> None:
        """A `goto` breaks out of the statements before its label."""
        labels = [self._goto_label(node) for node in nodes] if self._goto_labels else [""] * len(nodes)
        start = len(self.body)
        for label in filter(None, reversed(labels)):
            self.jumps.enter(Breakable(label, takes_break=False, takes_continue=False))
        for node, label in zip(nodes, labels, strict=True):
            if label:
                self.body[start:] = self.jumps.leave(once(self.body[start:]))
            self.statement(node)

    def branch(self, node: Node | None) -> Body:
        with self.collecting() as body:
            self.statement(node)
        return body

    def stored(self, value: ir.Expression) -> ir.Name:
        """A variable that holds the value, so that it is evaluated once."""
        if isinstance(value, ir.Name):
            return value
        temporary = self.builder.temporary()
        self.body.append(ir.Assign(temporary, value, 0))
        return temporary

    def define(
        self, name: Node | None, value: ir.Expression, annotation: ir.Expression | None = None
    ) -> None:
        if name is not None:
            variable = self.scopes.declare(self.text(name), span_of(name), annotation)
            self.body.append(ir.Assign(variable, typed(value, annotation), span_of(name)))

    def loop(self, test: Node | None, body: Node | None, updates: Iterable[Node] = ()) -> None:
        condition = self.lower(test) if test else ir.Constant(True)
        self._enter_loop()
        repeated = self.branch(body) + [step for update in updates for step in self.branch(update)]
        self.body += self.jumps.leave(ir.While(condition, repeated))

    @contextlib.contextmanager
    def each(self, items: ir.Expression, at: ir.Span) -> Iterator[ir.Name]:
        """Yields the element, and takes what is lowered meanwhile for the body of the loop."""
        self._enter_loop()
        element = self.builder.temporary()
        with self.collecting() as body:
            yield element
        self.body += self.jumps.leave(ir.ForEach(element, items, body, at))

    def switch(self, cases: list[Case]) -> None:
        self._enter_loop(takes_continue=False)
        fallen: list[ir.Expression] = []
        flag = self.builder.temporary()
        with self.collecting() as arms:
            for position, case in enumerate(cases):
                later = [test for other in cases[position:] for test in other.tests] if not case.tests else []
                test = _any_of(fallen + (case.tests or [ir.Not(_any_of(later))]))
                with self.collecting() as body:
                    self.arm(case)
                if case.ends_itself:
                    body.append(ir.Jump(True))
                fallen = [flag] if falls_through(body) else []
                if fallen:
                    body.append(ir.Assign(flag, ir.Constant(True), 0))
                arms.append(ir.If(test, body, []))
        self.body += [ir.Assign(flag, ir.Constant(False), 0), *self.jumps.leave(once(arms))]

    def arm(self, case: Case) -> None:
        self.statements(case.statements)

    def caught(self, clause: Node) -> tuple[list[ir.Expression], Node | None]:
        """The types that a `catch` clause takes, and its variable."""
        return [], None

    def on_block(self, node: Node) -> None:
        with self.scopes.block():
            self.statements(parts(node))

    def on_expression_statement(self, node: Node) -> None:
        self.statement(first(node))

    def on_if_statement(self, node: Node) -> None:
        with self.scopes.block():
            self.statement(node.child_by_field_name("initializer"))
            test, then = (
                self.lower_field(node, "condition"),
                self.branch(node.child_by_field_name("consequence")),
            )
            self.body.append(ir.If(test, then, self.branch(node.child_by_field_name("alternative"))))

    def on_while_statement(self, node: Node) -> None:
        self.loop(node.child_by_field_name("condition"), node.child_by_field_name("body"))

    def on_do_statement(self, node: Node) -> None:
        self._enter_loop()
        body = self.branch(node.child_by_field_name("body"))
        body.append(ir.If(self.lower_field(node, "condition"), [], [ir.Jump(True)]))
        self.body += self.jumps.leave(ir.While(ir.Constant(True), body))

    def on_for_statement(self, node: Node) -> None:
        header = next(iter(of_type(node, "for_clause")), node)
        with self.scopes.block():
            for start in header.children_by_field_name("init") + header.children_by_field_name("initializer"):
                self.statement(start)
            test, body = header.child_by_field_name("condition"), node.child_by_field_name("body")
            self.loop(test, body, header.children_by_field_name("update"))

    def on_labeled_statement(self, node: Node) -> None:
        label, *rest = parts(node)
        if rest and rest[0].type == "block":
            self.jumps.enter(Breakable(self.text(label), takes_break=False, takes_continue=False))
            self.body += self.jumps.leave(once(self.branch(rest[0])))
            return
        self._label = "" if self._goto_label(node) else self.text(label)
        self.statements(rest)
        self._label = ""

    def on_break_statement(self, node: Node) -> None:
        self.body += self.jumps.jump(self.text(first(node)), leaves=True)

    on_goto_statement = on_break_statement

    def on_continue_statement(self, node: Node) -> None:
        self.body += self.jumps.jump(self.text(first(node)), leaves=False)

    def on_return_statement(self, node: Node) -> None:
        value = self.lower(first(node)) if parts(node) else ir.NOTHING
        self.body.append(ir.Return(typed(value, self.return_type), span_of(node)))

    def on_throw_statement(self, node: Node) -> None:
        self.body.append(ir.Raise(self.lower(first(node))))

    def on_try_statement(self, node: Node) -> None:
        with self.collecting() as body:
            self.statements(parts(node.child_by_field_name("resources")))
            self.statement(node.child_by_field_name("body"))
        handlers = []
        for clause in of_type(node, "catch_clause"):
            with self.scopes.block():
                types, variable = self.caught(clause)
                name = self.scopes.declare(self.text(variable), 0).name if variable else None
                recovery = self.branch(clause.child_by_field_name("body"))
            handlers.append(ir.Handler(types, name, recovery, span_of(variable or clause)))
        cleanup = [step for clause in of_type(node, "finally_clause") for step in self.branch(first(clause))]
        self.body.append(ir.Try(body, handlers, [], cleanup))

    def _enter_loop(self, takes_continue: bool = True) -> None:
        self.jumps.enter(Breakable(self._label, takes_continue=takes_continue))
        self._label = ""

    def _goto_label(self, node: Node) -> str:
        label = self.text(first(node)) if node.type == "labeled_statement" else ""
        return label if label in self._goto_labels else ""


def _any_of(tests: list[ir.Expression]) -> ir.Expression:
    """Halved each time, so that a long list does not make a tall tree."""
    if len(tests) > 2:
        return ir.Logical(False, _any_of(tests[: len(tests) // 2]), _any_of(tests[len(tests) // 2 :]))
    return functools.reduce(lambda a, b: ir.Logical(False, a, b), tests) if tests else ir.Constant(False)
