"""Map block-scoped variables onto the IR's function-scoped names."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from contract.code import ir
from contract.code.builder import ModuleBuilder

_ENDED = "%ended "


class Variable(NamedTuple):
    """`depth` counts the functions round it."""

    name: str
    depth: int
    annotation: ir.Expression | None = None
    is_pointer: bool = False


class Scopes:
    def __init__(self, builder: ModuleBuilder) -> None:
        self.depth = 0
        self._builder = builder
        self._blocks: list[dict[str, Variable]] = [{}]
        self._namesakes: Counter[str] = Counter()

    @contextlib.contextmanager
    def block(self, is_function: bool = False) -> Iterator[None]:
        self._blocks.append({})
        self.depth += is_function
        yield
        self.depth -= is_function
        self._blocks.pop()

    @contextlib.contextmanager
    def section(self) -> Iterator[None]:
        """A block whose variables are kept apart from those of the same name in the blocks after it."""
        with self.block():
            yield
            own = self._blocks[-1]
        self._blocks[-1].update({_ENDED + name: variable for name, variable in own.items()})

    def find(self, name: str) -> Variable | None:
        for block in reversed(self._blocks):
            if name in block:
                return block[name]
        return None

    def is_local(self, name: str) -> bool:
        variable = self.find(name)
        return variable is not None and variable.depth > 0

    def is_in_this_block(self, name: str) -> bool:
        return name in self._blocks[-1]

    def declare(
        self, name: str, at: ir.Span, annotation: ir.Expression | None = None, is_pointer: bool = False
    ) -> ir.Name:
        """A variable that hides another is renamed `name%2`, `name%3` and so on."""
        ir_name = name
        if name in self._blocks[-1]:
            ir_name = self._blocks[-1][name].name
        elif self.find(name) or self.find(_ENDED + name):
            self._namesakes[name] += 1
            ir_name = f"{name}%{self._namesakes[name] + 1}"
        self._blocks[-1][name] = Variable(ir_name, self.depth, annotation, is_pointer)
        return self._builder.declare(ir_name, at)
