"""Lower `switch`: to a chain of Ifs, or, where cases fall through or break early, to Ifs in a While."""

from __future__ import annotations

from dataclasses import dataclass, field

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript import jumps
from contract.code.languages.javascript.blocks import hoist
from contract.code.languages.javascript.context import Body, Context, StatementHandler, parts
from contract.code.languages.javascript.expressions import is_place
from contract.code.languages.javascript.literals import FALSE, TRUE
from contract.code.syntax import span_of

# A chain nests once for each case, so a long one would be too deep to walk.
_LONGEST_CHAIN = 24


@dataclass(slots=True)
class _Case:
    """Labels that share one body."""

    tests: list[ir.Expression] = field(default_factory=list)
    is_default: bool = False
    body: Body = field(default_factory=list)

    @property
    def falls_through(self) -> bool:
        return not self.body or not isinstance(self.body[-1], ir.Jump | ir.Return | ir.Raise)

    @property
    def ends_in_break(self) -> bool:
        return bool(self.body) and self.body[-1] is jumps.BREAK


def _switch(context: Context, node: Node, body: Body) -> None:
    subject = context.expression(node.child_by_field_name("value"))
    # A variable is compared as it is, so that each case tells the engine something about it.
    if not is_place(subject):
        subject = context.stored(subject, span_of(node), body)
    context.scopes.begin_block()
    switch = jumps.begin(context, takes_continue=False)
    cases = _cases(context, subject, parts(node.child_by_field_name("body")), body)
    is_plain = (
        len(cases) <= _LONGEST_CHAIN
        and not switch.crossings
        and switch.breaks == sum(case.ends_in_break for case in cases)
        and not any(case.falls_through for case in cases[:-1])
    )
    jumps.end(context, _chain(cases) if is_plain else [jumps.once(_series(context, cases))], body)
    context.scopes.end_block()


def _cases(context: Context, subject: ir.Expression, clauses: list[Node], body: Body) -> list[_Case]:
    contents = [clause.children_by_field_name("body") for clause in clauses]
    remaining = set(hoist(context, [statement for content in contents for statement in content], body))
    cases: list[_Case] = []
    for clause, content in zip(clauses, contents, strict=True):
        if not cases or cases[-1].body:
            cases.append(_Case())
        case = cases[-1]
        if clause.type == "switch_default":
            case.is_default = True
        else:
            value = context.expression(clause.child_by_field_name("value"))
            is_condition = subject is TRUE
            case.tests.append(
                value if is_condition else ir.Operation("==", [subject, value], span_of(clause))
            )
        for statement in content:
            if statement in remaining:
                context.statement(statement, case.body)
    return cases


def _chain(cases: list[_Case]) -> Body:
    chain: Body = []
    for case in sorted(cases, key=lambda case: case.is_default)[::-1]:
        then = case.body[:-1] if case.ends_in_break else case.body
        chain = then if case.is_default else [ir.If(_any_of(case.tests), then, chain)]
    return chain


def _series(context: Context, cases: list[_Case]) -> Body:
    body: Body = []
    fallen = context.stored(FALSE, 0, body)
    default = next((case for case in cases if case.is_default), None)
    for position, case in enumerate(cases):
        test = _any_of(case.tests)
        if case is default:
            test = ir.Not(_any_of([test for later in cases[position + 1 :] for test in later.tests]))
        if position and cases[position - 1].falls_through:
            test = ir.Logical(False, fallen, test)
        body.append(
            ir.If(test, [*case.body, ir.Assign(fallen, TRUE, 0)] if case.falls_through else case.body, [])
        )
    return body


def _any_of(tests: list[ir.Expression]) -> ir.Expression:
    if len(tests) <= 1:
        return tests[0] if tests else FALSE
    middle = len(tests) // 2
    return ir.Logical(False, _any_of(tests[:middle]), _any_of(tests[middle:]))


STATEMENTS: dict[str, StatementHandler] = {"switch_statement": _switch}
