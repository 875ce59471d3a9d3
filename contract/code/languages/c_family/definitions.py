"""Lower functions and classes, and finish the file that shares them with its package."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import Final

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.jumps import Jumps
from contract.code.languages.c_family.statements import Statements
from contract.code.syntax import span_of

CONSTRUCTOR: Final = "<init>"
ANONYMOUS: Final = "<anonymous>"


@dataclass(slots=True)
class Function:
    """A function that is being lowered. Its `closure` is there once it has ended."""

    parameters: list[ir.Parameter] = field(default_factory=list)
    receiver: ir.Receiver = ir.Receiver.NONE
    closure: ir.Expression = field(default_factory=lambda: ir.UNKNOWN)


class Definitions(Statements):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._parts: dict[int, ir.Expression] = {}
        self.requires: dict[int, list[str]] = {}

    @contextlib.contextmanager
    def function(self, name: str, node: Node, returns: ir.Expression | None = None) -> Iterator[Function]:
        outer = self.body, self.jumps, self.return_type
        self.body, self.jumps, self.return_type = [], Jumps(self.builder), returns
        self.builder.begin_function(name)
        function = Function()
        with self.scopes.block(is_function=True):
            yield function
        function.closure = self.builder.end_function(
            span_of(node), function.parameters, self.body, function.receiver
        )
        self.body, self.jumps, self.return_type = outer

    def parameter(
        self,
        function: Function,
        name: str,
        at: ir.Span,
        annotation: ir.Expression | None = None,
        is_variadic: bool = False,
        is_pointer: bool = False,
    ) -> ir.Parameter:
        name = name if name not in ("", "_") else f"%unused {len(function.parameters)}"
        variable = self.scopes.declare(name, at, None if is_variadic else annotation, is_pointer)
        collects = ir.Collects.OTHER_POSITIONS if is_variadic else ir.Collects.ONE
        function.parameters.append(ir.Parameter(variable.name, at, collects, annotation))
        return function.parameters[-1]

    def receiver(
        self, function: Function, name: str = "this", annotation: ir.Expression | None = None
    ) -> None:
        function.receiver = ir.Receiver.INSTANCE
        self.parameter(function, name, 0, annotation)

    def bind(self, name: str, value: ir.Expression, at: ir.Span, bound: set[str]) -> None:
        """Bind a definition. A name that is `bound` already is overloaded, and may be either."""
        assignment = ir.Assign(self.builder.declare(name, at), value, at)
        self.body.append(ir.If(ir.UNKNOWN, [assignment], []) if name in bound else assignment)
        bound.add(name)

    def class_(
        self, name: str, node: Node, bases: list[ir.Expression], lower_members: Callable[[], None]
    ) -> ir.ClassValue:
        self.builder.begin_class(name)
        with self.collecting() as body:
            lower_members()
        return self.builder.end_class(span_of(node), bases, body)

    def add_methods(self, name: str, node: Node, lower_methods: Callable[[], None]) -> None:
        """Methods that are defined away from their class, which inherits them through `parts_of`."""
        part = self.class_(name, node, [], lower_methods)
        self._parts[part.index] = ir.Name(name, 0)
        self.body.append(ir.Assign(ir.Name(f"%part {name}", 0), part, 0))

    def parts_of(self, name: str, package: str) -> ir.Expression:
        return ir.Member(ir.Import(package), f"%part {name}", 0)

    def finish(
        self, faults: ir.Faults, package: str = "", private: Container[str] = ()
    ) -> tuple[ir.Outline, ir.Module]:
        outline, module = self.builder.finish(self.body, faults)
        outline.package = package
        module.stored, outline.stores = self.stored_in_fields, list(self.stored_in_fields)
        outline.defines = [name for name in module.namespace.bindings if name not in private]
        for index, whole in self._parts.items():
            module.classes[index].part_of = whole
        for index, methods in self.requires.items():
            module.classes[index].requires = methods
        return outline, module
