"""Keep track of the names that a template binds. All others are read from its context."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from contract.code import ir
from contract.code.builder import ModuleBuilder

CONTEXT: Final = "%context"
ESCAPES: Final = "%escapes"


@dataclass(slots=True)
class _Scope:
    # The IR's variable for each name, or None for a value that the template engine supplies.
    variables: dict[str, str | None] = field(default_factory=dict)
    prologue: list[ir.Statement] = field(default_factory=list)


class Variables:
    """Templates scope names by block and the IR by function, so each binding gets a variable of its own."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self._builder = builder
        self._scopes: list[_Scope] = []
        self._bindings: Counter[str] = Counter()

    @contextlib.contextmanager
    def scope(self, *supplied: str) -> Iterator[list[ir.Statement]]:
        """Yields the statements that must run first in the scope, which grow until it ends."""
        self._scopes.append(_Scope(dict.fromkeys(supplied)))
        yield self._scopes[-1].prologue
        self._scopes.pop()

    def read(self, name: str, at: ir.Span) -> ir.Expression:
        for scope in reversed(self._scopes):
            if name in scope.variables:
                variable = scope.variables[name]
                return self._builder.use(variable, at) if variable else ir.UNKNOWN
        return ir.Member(self._builder.use(CONTEXT, at), name, at)

    def bind(self, name: str, at: ir.Span) -> ir.Name:
        """A new variable, which hides any other of that name until the scope ends."""
        self._bindings[name] += 1
        variable = name if self._bindings[name] == 1 else f"{name}%{self._bindings[name]}"
        self._scopes[-1].variables[name] = variable
        return self._builder.declare(variable, at)

    def bind_parameter(self, name: str) -> None:
        """A parameter keeps its name, by which callers pass it."""
        self._bindings[name] += 1
        self._scopes[-1].variables[name] = name

    def assignable(self, name: str, at: ir.Span) -> ir.Name:
        """The scope's own variable. It starts with the outer value, as the assignment may be skipped."""
        scope = self._scopes[-1]
        if variable := scope.variables.get(name):
            return ir.Name(variable, at)
        outer = self.read(name, at)
        target = self.bind(name, at)
        scope.prologue.append(ir.Assign(target, outer, at))
        return target

    def in_scope(self) -> Iterator[str]:
        """The names that are bound here, innermost and latest first."""
        for scope in reversed(self._scopes):
            yield from (name for name, variable in reversed(scope.variables.items()) if variable)
