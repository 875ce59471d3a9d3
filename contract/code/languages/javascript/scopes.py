"""Map JavaScript's block-scoped variables onto the IR's function-scoped names.

A block's variable that would clash with another is renamed `name%2`, `name%3` and so on. Globals keep
their names, except that one hidden by a finished block's variable is read as `globalThis.name`.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from contract.code import ir
from contract.code.builder import ModuleBuilder


@dataclass(slots=True)
class Variable:
    ir_name: str
    # How many functions and classes enclose it.
    depth: int
    used: bool = False


class Scopes:
    """The variables that are visible at the point being lowered."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self.depth = 0
        self.exports = Variable(ir.EXPORTS, 0)
        self._builder = builder
        self._visible = {"exports": self.exports}
        # For each open block, what its variables hide.
        self._blocks: list[dict[str, Variable | None]] = [{"exports": None}]
        # For each open function, the position of its outermost block and the names in use in it.
        self._functions: list[tuple[int, set[str]]] = [(1, set())]
        self._globals: set[str] = set()
        self._namesakes: Counter[str] = Counter()

    def begin_block(self) -> None:
        self._blocks.append({})

    def end_block(self) -> None:
        for name, hidden in self._blocks.pop().items():
            if hidden is None:
                del self._visible[name]
            else:
                self._visible[name] = hidden

    def begin_function(self) -> None:
        self.depth += 1
        self._blocks.append({})
        self._functions.append((len(self._blocks), set()))

    def end_function(self) -> None:
        self.depth -= 1
        self._functions.pop()
        self.end_block()

    def declare(self, name: str) -> Variable:
        """Add a variable to the innermost block, unless it is there already."""
        if name in self._blocks[-1]:
            return self._visible[name]
        outermost, taken = self._functions[-1]
        if len(self._blocks) > outermost and (name in taken or self.is_in_use(name)):
            return self.declare_apart(name)
        taken.add(name)
        self._builder.declare(name, 0)
        return self.alias(name, name)

    def declare_apart(self, name: str) -> Variable:
        """Add a variable under a name that no other has."""
        self._namesakes[name] += 1
        return self.alias(name, self._builder.declare(f"{name}%{self._namesakes[name] + 1}", 0).name)

    def alias(self, name: str, ir_name: str) -> Variable:
        self._blocks[-1].setdefault(name, self._visible.get(name))
        variable = self._visible[name] = Variable(ir_name, self.depth)
        return variable

    def is_in_use(self, name: str) -> bool:
        return name in self._visible or name in self._globals

    def is_local(self, name: str) -> bool:
        """Whether a function, rather than the module or the host, provides it."""
        variable = self._visible.get(name)
        return variable is not None and variable.depth > 0

    def read(self, name: str, at: ir.Span) -> ir.Expression:
        if variable := self._visible.get(name):
            variable.used = True
            return self._builder.use(variable.ir_name, at)
        self._globals.add(name)
        for _, taken in self._functions:
            if name in taken:
                return ir.Member(self._builder.use("globalThis", at), name, at)
        return self._builder.use(name, at)

    def write(self, name: str, at: ir.Span) -> ir.Name:
        return self._written(self._visible.get(name) or Variable(name, 0), at)

    def read_exports(self, at: ir.Span) -> ir.Name:
        self.exports.used = True
        return self._builder.use(ir.EXPORTS, at)

    def write_exports(self, at: ir.Span) -> ir.Name:
        return self._written(self.exports, at)

    def _written(self, variable: Variable, at: ir.Span) -> ir.Name:
        if variable.depth != self.depth:
            self._builder.rebind_outer(variable.ir_name)
        return ir.Name(variable.ir_name, at)
