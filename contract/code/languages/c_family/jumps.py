"""Lower `break`, `continue` and forward `goto`, which may leave several loops, to jumps that leave one."""

from __future__ import annotations

from dataclasses import dataclass, field

from contract.code import ir
from contract.code.builder import ModuleBuilder


@dataclass(slots=True, eq=False)
class Breakable:
    """A loop of the IR. A `switch`, and the code before a `goto`'s label, are loops that run once."""

    label: str = ""
    takes_break: bool = True
    takes_continue: bool = True
    # For each jump that passes through on its way out, the variable that says that it was taken.
    passing: dict[tuple[Breakable, bool], ir.Name] = field(default_factory=dict)


class Jumps:
    """The loops that are open in one function."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self._builder = builder
        self._open: list[Breakable] = []

    def enter(self, breakable: Breakable) -> None:
        self._open.append(breakable)

    def leave(self, loop: ir.Statement) -> list[ir.Statement]:
        """The loop, with what carries on the jumps that passed through it."""
        passing = self._open.pop().passing
        before: list[ir.Statement] = [ir.Assign(flag, ir.Constant(False), 0) for flag in passing.values()]
        return [*before, loop, *(ir.If(flag, self._to(*jump), []) for jump, flag in passing.items())]

    def jump(self, label: str, leaves: bool) -> list[ir.Statement]:
        """Nothing for a label that is not open, as for a `goto` that goes back."""
        for target in reversed(self._open):
            if target.label == label if label else target.takes_break if leaves else target.takes_continue:
                return self._to(target, leaves)
        return []

    def _to(self, target: Breakable, leaves: bool) -> list[ir.Statement]:
        innermost = self._open[-1]
        if target is innermost:
            return [ir.Jump(leaves)]
        flag = innermost.passing.setdefault((target, leaves), self._builder.temporary())
        return [ir.Assign(flag, ir.Constant(True), 0), ir.Jump(True)]


def once(body: list[ir.Statement]) -> ir.While:
    return ir.While(ir.Constant(True), [*body, ir.Jump(True)])


def falls_through(body: list[ir.Statement]) -> bool:
    return not (body and isinstance(body[-1], ir.Jump | ir.Return | ir.Raise))
