"""The state of a walk: where it is, what has been proved, and what it has seen."""

from __future__ import annotations

import abc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from contract.code import ir
from domains.security.surface.checks import (
    GUARDING,
    NOTHING_PROVED,
    Check,
    Checks,
    Fault,
    Form,
    Guard,
    Lapse,
    Proof,
    Site,
    proves,
)
from domains.security.surface.trace import Origins, Source, Trace, comes_from, input_names
from domains.security.surface.walk.meanings import NO_ORIGINS, Meaning, Path, Scope
from domains.security.taint.referents import FunctionRef
from domains.security.taint.schema import Style

if TYPE_CHECKING:
    from domains.security.surface.walk.globals import Globals


class Arguments(NamedTuple):
    positions: list[Meaning]
    keywords: dict[str, Meaning]

    @property
    def all(self) -> list[Meaning]:
        return [*self.positions, *self.keywords.values()]

    def option(self, name: str) -> Meaning | None:
        """A keyword, or a key of an object of options."""
        held = (given.field(name) for given in self.positions)
        return self.keywords.get(name) or next(filter(None, held), None)


class Walk(abc.ABC):
    def __init__(self, known: Globals, scope: Scope) -> None:
        self.globals = known
        self.engine = known.engine
        self.vocabulary = known.engine.vocabulary(scope.path)
        self.is_typed = known.engine.unit(scope.path)[1].is_typed
        self.trace = Trace()
        self.scope = scope
        self.proved = NOTHING_PROVED
        self.is_live = True
        self.stack: list[FunctionRef] = []
        self.calls_made = 0
        # The expression under way, and the handler's own call that led to it.
        self.at: ir.Span = 0
        self.entry: Guard | None = None
        self.handler: FunctionRef | None = None
        self.in_handler = False
        self.handler_depth = 0
        # Each run of the handler so far, with the kinds of proof that held when it began.
        self.handler_runs: list[tuple[set[Proof], Meaning]] = []
        # The decorator or middleware that is running, if one is.
        self.guard: Guard | None = None
        self.stage: Guard | None = None
        self.last_exits: list[Path] = []
        # What guards have left on the request for the handler, and what was proved where they passed it on.
        self.carried: dict[str, Meaning] = {}
        self.passes: list[Checks] = []
        # Records that were made or changed, and are not saved yet.
        self.unsaved: list[Meaning] = []
        # The checks of permission that any test has made, whatever came of them.
        self.weighed: list[Check] = []
        # How often anything has been met that could tell who the caller is.
        self.identifications = 0
        self.denying: set[Guard] = set()
        # The members of the view's class that the walk asked for.
        self.consulted: set[str] = set()
        self.style: Style | None = None
        self.route: str | None = None
        self.method: str | None = None
        self.is_assembling = False

    @abc.abstractmethod
    def evaluate(self, node: ir.Expression) -> Meaning: ...

    @abc.abstractmethod
    def execute(self, body: list[ir.Statement]) -> None: ...

    @abc.abstractmethod
    def call(self, callee: Meaning, arguments: Arguments) -> Meaning: ...

    @abc.abstractmethod
    def run_guard(self, guard: Meaning) -> None: ...

    @property
    def site(self) -> Site:
        return Site(self.scope.path, self.at)

    @property
    def depth(self) -> int:
        """How many functions are running, from the handler on."""
        return len(self.stack) - self.handler_depth

    @property
    def progress(self) -> object:
        """Something that changes whenever the walk learns anything."""
        trace = self.trace
        return self.proved, *map(
            len,
            (
                trace.operations,
                trace.marks,
                trace.expected,
                trace.caller_uses,
                trace.replies,
                trace.gates,
                self.carried,
            ),
        )

    @property
    def entry_site(self) -> Site:
        return self.entry.site if self.entry and not self.scope.is_handler else self.site

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        outer, at, self.scope = self.scope, self.at, scope
        try:
            yield
        finally:
            self.scope, self.at = outer, at

    def checks(self, *proofs: Proof, about: Origins = NO_ORIGINS, channel: str = "") -> Checks:
        """These proofs, credited to the guard that is running or else to the handler's own line."""
        self.identifications += Proof.AUTHENTICATED in proofs
        guard = (
            self.guard or (None if self.scope.is_handler else self.entry) or Guard(Form.INLINE, "", self.site)
        )
        return frozenset([Check(proof, guard, input_names(about), channel) for proof in proofs])

    def role_checks(self, channel: str = "") -> Checks:
        return self.checks(*GUARDING, channel=channel)

    def prove(self, checks: Checks) -> None:
        if checks:
            self.proved = self.proved | checks

    def note_lapse(self, fault: Fault, checks: Checks) -> None:
        """Note a guard that fails, for whatever it would have added to what is proved."""
        self.trace.lapses += [
            Lapse(fault, check)
            for check in sorted(checks, key=lambda check: check[:2])
            if check.proof in GUARDING and not proves(self.proved, check.proof)
        ]

    def carry(self, name: str, value: Meaning) -> None:
        """Leave a value on the request, or on the view, for what runs next."""
        self.carried[name] = value
        if not self.in_handler and comes_from(value.origins, Source.CALLER):
            self.trace.provided.add(name)

    def note_unread_guards(self) -> None:
        """Note what has denied some requests so far, and has been credited with no proof for it."""
        understood = {
            check.guard
            for check in self.proved
            if check.proof in (*GUARDING, Proof.CLAIMED_ROLE, Proof.SAME_ORIGIN)
        }
        self.trace.unread_guards |= (
            self.denying - understood - {lapse.check.guard for lapse in self.trace.lapses}
        )

    def mark(self, sort: str) -> None:
        self.trace.marks.setdefault(sort, self.guard.site if self.guard else self.entry_site)
