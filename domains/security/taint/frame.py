"""The state of one body of code while it is being followed: its variables and what it has hit."""

from __future__ import annotations

import abc
import itertools
from typing import TYPE_CHECKING, TypeAlias

from contract.code import ir
from domains.security.taint.containers import stored
from domains.security.taint.hits import Hit, Hits, add_hit
from domains.security.taint.referents import ClassRef, FunctionRef, Instance
from domains.security.taint.taints import OWN, Step, Taint, Taints, merge
from domains.security.taint.values import (
    CHECKED,
    UNKNOWN,
    Access,
    Key,
    Shape,
    Value,
    join,
    loosened,
    with_field,
)

if TYPE_CHECKING:
    from domains.security.taint.engine import Engine
    from domains.security.taint.invocation import Invocation

Variables: TypeAlias = dict[str, Value]

_STAMPS = itertools.count()


class Frame(abc.ABC):
    """`is_lookup` marks a frame that only works out what a name is bound to, and registers nothing."""

    def __init__(
        self,
        engine: Engine,
        path: str,
        function: ir.Function | None = None,
        in_class: ClassRef | None = None,
        is_lookup: bool = False,
    ) -> None:
        self.engine = engine
        self.kinds = engine.kinds
        self.path = path
        self.module, self.language, self.catalog = engine.unit(path)
        self.function = function
        self.in_class = in_class
        self.is_lookup = is_lookup
        self.variables: Variables = {}
        self.is_live = True
        # Set for a class's definition, which is run only for what it hits. Its values are looked up.
        self.is_declarative = False
        self.strain = 0
        # The set of strains under which all that has been followed would be the same.
        self.holds_under = -1
        # The calls with a taint that have been followed from here, at any depth, whether or not from memory.
        self.cost = 0
        self.hits: Hits = {}
        # Variables whose object was changed in place, which a caller will see.
        self.altered: set[str] = set()
        # The functions defined here, and those of them that nothing here has called yet.
        self.defined: set[ir.Function] = set()
        self.uncalled: dict[ir.Function, Value] = {}
        self._first_stamp = next(_STAMPS)
        self._stamps: dict[str, int] = {}
        # What each global was before this frame first changed its own copy.
        self._shadowed: Variables = {}

    @abc.abstractmethod
    def evaluate(self, node: ir.Expression) -> Value: ...

    @abc.abstractmethod
    def call(self, callee: Value, invocation: Invocation) -> Value: ...

    @abc.abstractmethod
    def member(self, owner: Value, key: Key, at: ir.Span) -> Value: ...

    @abc.abstractmethod
    def library_value(self, name: str, at: ir.Span) -> Value:
        """What reading one of the models' names gives."""

    def lookup(self, name: str) -> Value:
        value = self.variables.get(name)
        if value is None:
            return self.engine.names.outer(self, name)
        return loosened(value) if name in self.module.rebound else value

    def bind(self, name: str, value: Value) -> None:
        if name in self.module.rebound:
            self.alter(name, value)
        self.variables[name] = value
        self._stamps[name] = next(_STAMPS)

    def is_rebound(self, name: str) -> bool:
        return name in self._stamps

    def revise(self, name: str, value: Value) -> None:
        """Know more about a variable's object, without binding the variable to another."""
        if name not in self.variables and name not in self._shadowed:
            self._shadowed[name] = self.lookup(name)
        self.variables[name] = value

    def alter(self, name: str, value: Value) -> None:
        self.revise(name, value)
        self.altered.add(name)

    def write_back(self, place: ir.Expression, value: Value) -> None:
        """Record that the object at `place` has changed."""
        if isinstance(place, ir.Name):
            self.alter(place.name, value)
        elif isinstance(place, ir.Super) and self.function and self.function.parameters:
            self.alter(self.function.parameters[0].name, value)
        elif isinstance(place, ir.Member | ir.Item) and _is_place(place.owner):
            owner = self.evaluate(place.owner)
            if isinstance(place, ir.Member):
                self.write_back(place.owner, with_field(owner, place.name, value))
            else:
                self.write_back(place.owner, stored(owner, self.evaluate(place.key), value))

    def stamp(self, name: str) -> int:
        """Changes whenever the variable is rebound, and is never the same in two frames."""
        return self._stamps.get(name, self._first_stamp)

    def access(self, node: ir.Expression | None) -> Access | None:
        """The way to an expression's value from a variable, if it reads the same thing each time."""
        key: object
        match node:
            case ir.Name():
                return node.name, self.stamp(node.name)
            case ir.Member():
                owner, key = node.owner, node.name
            case ir.Item(key=ir.Constant(value=key)):
                owner = node.owner
            case ir.Call(callee=ir.Member(owner=owner, name="get"), arguments=[ir.Constant(value=key), *_]):
                pass
            case ir.Call(callee=ir.Member(owner=owner, name=name), arguments=[]) if self.language.is_typed:
                start = self.access(owner)
                field = start and self.engine.classes.field_got_by(self.evaluate(owner), name)
                return (*start, field) if start and field else None
            case _:
                return None
        start = self.access(owner)
        return (*start, key) if start and isinstance(key, str | int) else None

    def rejoin(self, outcomes: list[Variables]) -> None:
        """Go on from where any of these paths may have ended. The first is changed in place."""
        self.is_live = bool(outcomes)
        if not outcomes:
            return
        self.variables = variables = outcomes[0]
        for other in outcomes[1:]:
            for name, original in self._shadowed.items():
                if (name in variables) != (name in other):
                    variables[name] = join(variables[name], original) if name in variables else original
            for name, value in other.items():
                known = variables.get(name)
                if known is not value:
                    variables[name] = value if known is None else join(known, value)

    def source(self, label: str, at: ir.Span, note: str, safe_for: int = 0, guesses: int = 0) -> Taints:
        live = self.kinds.harms(label) & ~safe_for
        return (Taint(label, live, guesses, OWN, Step(None, self.path, at, note)),) if live else ()

    def content(self, value: Value) -> Taints:
        """The taints of a value that is used as a whole, as when it is printed."""
        if not value.inner:
            return value.taints
        if any(isinstance(referent, FunctionRef) for referent in value.referents):
            return value.taints
        if value.shape is not Shape.UNKNOWN or not value.fields:
            return merge(value.taints, value.inner)
        # What an object shows of its fields is up to its class, and it rarely shows the private ones.
        shown = value.rest.all_taints if value.rest else ()
        for key, held in value.fields.items():
            if isinstance(key, int) or not key.startswith(("_", CHECKED)):
                shown = merge(shown, held.all_taints)
        is_object = any(isinstance(referent, Instance) for referent in value.referents)
        return merge(value.taints, self.kinds.guessed(shown) if is_object else shown)

    def reach(
        self,
        kind: str,
        value: Value,
        at: ir.Span,
        marks: int = 0,
        certain: bool = False,
        path: str | None = None,
    ) -> None:
        """Note that a value arrives at a sink of a kind, or of one facet of it."""
        facets, kind = self.kinds.masks[kind], kind.partition(".")[0]
        for taint in self.content(value):
            wanted = self.kinds.wanted.get((kind, taint.label))
            if certain and taint.guesses:
                continue
            if wanted is not None and taint.live & facets and not (wanted | marks) & ~taint.live:
                add_hit(self.hits, Hit(kind, path or self.path, at, taint))

    def named(self, name: Key | None, value: Value, at: ir.Span) -> None:
        """Note that a value is given a name, which may say that it is used as a secret."""
        if value.taints and isinstance(name, str):
            for word in self.catalog.words[name]:
                if word.sink:
                    self.reach(word.sink, Value(value.taints), at)

    def ambient(self, name: str) -> Value:
        """Something that the framework which called this function has said about the call."""
        return self.variables.get(name, UNKNOWN)


def _is_place(node: ir.Expression) -> bool:
    while isinstance(node, ir.Member | ir.Item):
        node = node.owner
    return isinstance(node, ir.Name)
