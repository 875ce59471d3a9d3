"""The attack surface as its readers see it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from contract.code import ir
from contract.code.places import Places
from contract.outcome import Skip
from domains.security.surface.checks import READING_METHODS, Guard, Proof, Site
from domains.security.surface.trace import Trace
from domains.security.surface.vocabulary import Vocabulary

PARAMETER = re.compile(r"(?:<\w+:|\(\?P<|[:<{\[]\.*)(\w+)")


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
    # The table that the handler's class serves, for operations that do not name one.
    subject: str = ""
    # Whether the framework cuts what the handler returns down to a declared shape.
    has_reply_schema: bool = False

    @property
    def request(self) -> str:
        return self.label if self.path else "requests"

    @property
    def is_for_writing(self) -> bool:
        return bool(self.methods) and READING_METHODS.isdisjoint(self.methods)

    @property
    def is_forgeable(self) -> bool:
        """Whether its framework leaves it to the application to stop cross-site requests."""
        sorts = self.vocabulary.of_name(f"%style.{self.style}")
        return "forgeable" in sorts or (
            "forgeable-by-settings" in sorts and "settings" in self.application.marks
        )

    @property
    def has_own_data(self) -> bool:
        """Whether it takes a key or is part of an API, as against showing a fixed page."""
        return self.is_api or "uses-key" in self.trace.marks

    @property
    def is_api(self) -> bool:
        """Whether its framework opens it to all unless it, or the project, names permissions."""
        return "takes-default-permissions" in self.trace.marks

    @property
    def parameters(self) -> list[str]:
        return PARAMETER.findall(self.path or "")

    def holds(self, site: Site) -> bool:
        (start, end), (first, last) = ir.offsets(self.site.at), ir.offsets(site.at)
        return site.path == self.site.path and start <= first and last <= end

    @property
    def label(self) -> str:
        return (
            " ".join(filter(None, (",".join(self.methods), self.path))) if self.path else f"`{self.handler}`"
        )

    @property
    def guards(self) -> dict[Guard, set[Proof]]:
        return self.trace.guards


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
