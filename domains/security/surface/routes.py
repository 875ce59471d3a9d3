"""The attack surface as its readers see it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from contract.code.places import Places
from contract.outcome import Skip
from domains.security.surface.checks import GUARDING, Guard, Proof, Site
from domains.security.surface.trace import Trace
from domains.security.surface.vocabulary import Vocabulary

READING_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    """`path` is None where the code does not show it, and no `methods` means any.

    `site` is the handler's definition, or the class that inherits it. Routes may share a trace.
    """

    path: str | None
    methods: tuple[str, ...]
    handler: str
    site: Site
    style: str
    application: Application
    trace: Trace
    vocabulary: Vocabulary
    router: Site | None = None
    is_declared_public: bool = False

    @property
    def label(self) -> str:
        return " ".join(filter(None, (",".join(self.methods), self.path))) if self.path else self.handler

    @property
    def guards(self) -> dict[Guard, set[Proof]]:
        """The guards that hold on every path to an effect, with what each proves."""
        found: dict[Guard, set[Proof]] = {}
        for check in sorted(self.trace.proved, key=lambda check: check.guard):
            if check.proof in GUARDING and check.channel != "password":
                found.setdefault(check.guard, set()).add(check.proof)
        return found


@dataclass(eq=False, slots=True)
class Application:
    """The routes under one manifest. `marks` has the protections that cover them all."""

    folder: str
    marks: dict[str, Site] = field(default_factory=dict)


class Unresolved(NamedTuple):
    """A registration whose handlers are out of sight."""

    site: Site
    path: str | None
    reason: str


@dataclass(frozen=True, slots=True)
class Surface:
    routes: list[Route]
    unresolved: list[Unresolved]
    examined: list[str]
    skips: list[Skip]
    places: Places
