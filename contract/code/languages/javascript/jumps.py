"""Express `break` and `continue`, labelled or not, with the IR's jump out of the innermost loop.

A jump that crosses loops sets a flag and leaves them one at a time.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.javascript.context import Body, Context, StatementHandler
from contract.code.languages.javascript.literals import FALSE, TRUE

BREAK = ir.Jump(leaves_loop=True)


@dataclass(slots=True)
class Breakable:
    """A loop, a `switch` or a labelled statement."""

    labels: list[str]
    takes_break: bool
    takes_continue: bool
    # What has to run before the next round, such as the update of a `for`.
    step: Body = field(default_factory=list)
    breaks: int = 0
    # The flags of the jumps that pass through, each with how it goes on outside.
    crossings: list[tuple[ir.Name, Body]] = field(default_factory=list)


def begin(context: Context, *, takes_break: bool = True, takes_continue: bool = True) -> Breakable:
    breakable = Breakable(context.labels, takes_break, takes_continue)
    context.labels = []
    context.breakables.append(breakable)
    return breakable


def end(context: Context, statements: Body, body: Body) -> None:
    """Add the statements that the innermost breakable was lowered to."""
    crossings = context.breakables.pop().crossings
    body += [ir.Assign(flag, FALSE, 0) for flag, _ in crossings]
    body += statements
    body += [ir.If(flag, onward, []) for flag, onward in crossings]


def once(statements: Body) -> ir.While:
    """A block that a jump can leave."""
    return ir.While(TRUE, [*statements, BREAK])


def _jump(context: Context, node: Node, body: Body) -> None:
    leaves = node.type == "break_statement"
    label = context.text(node.child_by_field_name("label"))
    crossed = []
    for target in reversed(context.breakables):
        if label in target.labels if label else target.takes_break if leaves else target.takes_continue:
            break
        crossed.append(target)
    else:
        return
    target.breaks += leaves
    onward: Body = [BREAK] if leaves else [*target.step, ir.Jump(leaves_loop=False)]
    if crossed:
        flag = context.stored(TRUE, 0, body)
        for breakable in reversed(crossed):
            breakable.crossings.append((flag, onward))
            onward = [BREAK]
    body += onward


def _labelled(context: Context, node: Node, body: Body) -> None:
    statement = node.child_by_field_name("body")
    context.labels.append(context.text(node.child_by_field_name("label")))
    if statement is not None and statement.type in _TAKE_LABELS:
        context.statement(statement, body)
        return
    block = begin(context, takes_break=False, takes_continue=False)
    statements = context.branch(statement)
    end(context, [once(statements)] if block.breaks or block.crossings else statements, body)


_TAKE_LABELS = frozenset(
    {"for_statement", "for_in_statement", "while_statement", "do_statement", "labeled_statement"}
)

STATEMENTS: dict[str, StatementHandler] = {
    "break_statement": _jump,
    "continue_statement": _jump,
    "labeled_statement": _labelled,
}
