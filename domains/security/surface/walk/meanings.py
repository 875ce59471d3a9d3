"""What a value means for access control: where it comes from, and what its truth would prove."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

import msgspec
from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import NOTHING_PROVED, Checks, Guard, Proof, on_all, proves
from domains.security.surface.trace import Model, Operation, Origin, Origins
from domains.security.taint.referents import FunctionRef
from domains.security.taint.values import NO_CONSTANT, Missing, Value

# Names that stand for a sort of object, whatever the program calls it. The framework data uses them too.
REQUEST: Final = "%request"
RESPONSE: Final = "%response"
NEXT: Final = "%next"
SESSION: Final = "%session"
STORE: Final = "%store"
RECORD: Final = "%record"

NO_ORIGINS: Final[Origins] = frozenset()

_MOST_ORIGINS = 48
_MOST_ROUTINES = 4
_MOST_JOIN_DEPTH = 3


class Meaning(msgspec.Struct, frozen=True, eq=False):
    # The qualified name of a library's thing, with calls left out.
    name: str = ""
    origins: Origins = NO_ORIGINS
    constant: ir.Literal | Missing = NO_CONSTANT
    truth: bool | None = None
    fields: dict[str | int, Meaning] | None = None
    if_true: Checks = NOTHING_PROVED
    if_false: Checks = NOTHING_PROVED
    # For a response or an exception: that it is a refusal, and whether it is one of access.
    verdict: Checks = NOTHING_PROVED
    # For one of several responses: what is proved if it is not a refusal.
    if_granted: Checks = NOTHING_PROVED
    # The engine's value, for a module, class or object of the project.
    code: Value | None = None
    routines: tuple[Routine, ...] = ()
    # What a library's call was given, since a guard may be made of other guards.
    arguments: tuple[Meaning, ...] = ()
    # The query that a record comes from, or the table that a store stands for.
    query: Operation | None = None
    subject: str = ""
    model: Model | None = None
    # For a promise: its result, and what is proved once that has come.
    awaited: tuple[Meaning, Checks] | None = None
    may_be_absent: bool = False
    is_in_memory: bool = False

    @property
    def text(self) -> str | None:
        return self.constant if isinstance(self.constant, str) else None

    def proofs(self, outcome: bool) -> Checks:
        return self.if_true if outcome else self.if_false

    def field(self, key: str | int) -> Meaning | None:
        return self.fields.get(key) if self.fields else None

    def items(self) -> list[Meaning]:
        """The elements of a list that is written out, or else the value itself."""
        return list(self.fields.values()) if self.fields and 0 in self.fields else [self]


@dataclass(eq=False, slots=True)
class Scope:
    """The variables of a running function. `wired` has those of the wiring code that made it."""

    path: str
    function: FunctionRef | None = None
    variables: dict[str, Meaning] = field(default_factory=dict)
    outer: Scope | None = None
    wired: dict[str, Value] = field(default_factory=dict)
    exits: list[Path] = field(default_factory=list)
    is_handler: bool = False
    # Whether what it returns goes to the client.
    replies: bool = False

    @property
    def is_top_level(self) -> bool:
        return not (self.function or self.wired or self.variables or self.outer)

    def holding(self, name: str) -> Scope | None:
        """The scope, at or round this one, that has a variable."""
        return self if name in self.variables else self.outer and self.outer.holding(name)


class Routine(msgspec.Struct, frozen=True, eq=False):
    """Something to call: a function of the project, or a library's `decorator` round what it `wraps`."""

    function: FunctionRef | None
    scope: Scope | None = None
    receiver: Meaning | None = None
    guard: Guard | None = None
    decorator: Meaning | None = None
    wraps: Meaning | None = None
    # Whether its own decorators have been dealt with.
    is_bare: bool = False
    is_wrapped: bool = False

    @property
    def innermost(self) -> Routine:
        return self.wraps.routines[0].innermost if self.wraps and self.wraps.routines else self


Path = tuple[Checks, Meaning]
"""What a path has proved, and a value at its end."""

UNKNOWN: Final = Meaning()
NOTHING: Final = Meaning(constant=None, truth=False)


def constant(value: ir.Literal) -> Meaning:
    return Meaning(constant=value, truth=bool(value))


def origins_of(values: Iterable[Meaning]) -> Origins:
    origins = NO_ORIGINS
    for value in values:
        if value.origins and len(origins) < _MOST_ORIGINS:
            origins = origins | value.origins if origins else value.origins
    return origins


def altered(origins: Origins) -> Origins:
    """The origins of something that was worked out from a value."""
    if not origins:
        return origins
    return _altered(origins)


@functools.lru_cache(maxsize=1024)
def _altered(origins: Origins) -> Origins:
    return frozenset(
        [Origin(*origin[:3], False, *origin[4:]) if origin.intact else origin for origin in origins]
    )


def forked(values: dict[str, Meaning]) -> dict[str, Meaning]:
    """With copies of their queries, which a walk adds to, and which other walks may start from too."""

    @functools.cache
    def copy_of(query: Operation) -> Operation:
        return dataclasses.replace(
            query, keys=list(query.keys), values=list(query.values), fields_read=set(query.fields_read)
        )

    def fork(value: Meaning) -> Meaning:
        if not value.query and not any([origin.record for origin in value.origins]):
            return value
        origins = [
            each._replace(record=copy_of(each.record)) if each.record else each for each in value.origins
        ]
        fields = value.fields and {key: fork(held) for key, held in value.fields.items()}
        return replace(
            value, query=value.query and copy_of(value.query), origins=frozenset(origins), fields=fields
        )

    return {name: fork(value) for name, value in values.items()}


def derived(values: Iterable[Meaning]) -> Meaning:
    origins = origins_of(values)
    return Meaning(origins=altered(origins)) if origins else UNKNOWN


def holding(fields: dict[str | int, Meaning], others: Iterable[Meaning] = ()) -> Meaning:
    return Meaning(origins=altered(origins_of([*fields.values(), *others])), fields=fields)


def join(paths: list[Path], depth: int = 0) -> Meaning:
    """A value from any of these paths. Its truth proves what the paths that could make it so have proved."""
    first = paths[0][1]
    if all([value is first for _, value in paths]):
        return first
    values = [value for _, value in paths]
    present = [value for value in values if value.truth is not False] or values
    best = next((value for value in present if value.name or value.code or value.awaited), present[0])
    keys = dict.fromkeys(
        [key for value in values for key in value.fields or ()] if depth < _MOST_JOIN_DEPTH else ()
    )
    fields = {key: join([(proved, _held(value, key)) for proved, value in paths], depth + 1) for key in keys}
    return replace(
        best,
        origins=origins_of(values),
        constant=first.constant
        if all([value.constant == first.constant for value in values])
        else NO_CONSTANT,
        truth=first.truth if all([value.truth is first.truth for value in values]) else None,
        fields=fields or None,
        if_true=on_all([proved | value.if_true for proved, value in paths if value.truth is not False]),
        if_false=on_all([proved | value.if_false for proved, value in paths if value.truth is not True]),
        verdict=on_all([value.verdict for value in present]),
        if_granted=on_all(
            [
                proved | value.if_granted
                for proved, value in paths
                if not proves(proved | value.verdict, Proof.REFUSED)
            ]
        ),
        routines=tuple(dict.fromkeys([each for value in values for each in value.routines]))[:_MOST_ROUTINES],
        may_be_absent=any([value.may_be_absent for value in values]),
    )


def _held(value: Meaning, key: str | int) -> Meaning:
    if held := value.field(key):
        return held
    return (
        NOTHING
        if value.truth is False or (value.fields and not value.name)
        else Meaning(origins=value.origins)
    )
