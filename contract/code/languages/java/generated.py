"""Lower the members that the compiler or Lombok writes: accessors, constructors and builders."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

from tree_sitter import Node

from contract.code import ir
from contract.code.languages.c_family.definitions import CONSTRUCTOR
from contract.code.languages.java.interfaces import Interfaces
from contract.code.syntax import span_of

_BUILDER = "%Builder"
# The builder's field for the object that it fills in.
_MADE = "made$"


def bears(modifiers: str, names: str) -> bool:
    """Whether one of Lombok's annotations is among them. Spring's `@Value` has a text in brackets."""
    return re.search(rf'@(?:lombok\.(?:experimental\.)?)?(?:{names})\b(?!\(")', modifiers) is not None


class Generated(Interfaces):
    def getter(self, method: str, field: str, node: Node, bound: set[str]) -> None:
        with self._generated(method, node, bound) as this:
            at = span_of(node)
            self.body.append(ir.Return(ir.Member(this, self.field_name(field), at), at))

    def setter(self, method: str, field: str, node: Node, bound: set[str], inside: str = "") -> None:
        """It returns its object, since a setting out of sight may let calls be chained."""
        with self._generated(method, node, bound, "%value") as this:
            at = span_of(node)
            owner = ir.Member(this, inside, at) if inside else this
            self._set(owner, field, "%value", at)
            self.body.append(ir.Return(this, at))

    def constructor(self, fields: list[str], node: Node, bound: set[str], checks: Node | None = None) -> None:
        """`checks` is the body of a record's compact constructor, which runs before the fields are set."""
        with self._generated(CONSTRUCTOR, checks or node, bound, *fields) as this:
            self.statement(checks)
            for field in fields:
                self._set(this, field, field, span_of(checks or node))

    def builder_class(self, fields: dict[str, Node], node: Node, bases: list[Node], bound: set[str]) -> None:
        def lower_members() -> None:
            for field, declaration in fields.items():
                self.setter(field, field, declaration, set(), inside=_MADE)
            self.getter("build", _MADE, node, set())

        own = self.classes[-1].reference
        above: list[ir.Expression] = [ir.Member(self.type_of(base), _BUILDER, 0) for base in bases]
        self.bind(_BUILDER, self.class_(_BUILDER, node, above, lower_members), 0, bound)
        with self.function("builder", node) as function:
            self._return_builder(ir.Typed(ir.UNKNOWN, own))
        self.bind("builder", function.closure, 0, bound)
        with self._generated("toBuilder", node, bound) as this:
            self._return_builder(this)

    def _return_builder(self, made: ir.Expression) -> None:
        builder = self.stored(ir.Call(ir.Member(self.classes[-1].reference, _BUILDER, 0), [], [], 0))
        self.body += [ir.Assign(ir.Member(builder, _MADE, 0), made, 0), ir.Return(builder, 0)]

    def _set(self, owner: ir.Expression, field: str, variable: str, at: ir.Span) -> None:
        target = ir.Member(owner, self.field_name(field), at)
        self.body.append(self.builder.assign(target, self.read(variable, at), at))

    @contextlib.contextmanager
    def _generated(self, name: str, node: Node, bound: set[str], *parameters: str) -> Iterator[ir.Expression]:
        """Yields `this`, and takes what is lowered meanwhile for the method's body."""
        at = span_of(node)
        with self.function(name, node) as function:
            self.receiver(function)
            for parameter in parameters:
                self.parameter(function, parameter, at)
            yield self.read("this", at)
        self.bind(name, function.closure, at, bound)
