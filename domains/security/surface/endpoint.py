"""A handler as it is registered, before it is followed."""

from __future__ import annotations

from dataclasses import dataclass, field

from contract.code import ir
from domains.security.surface.checks import Site
from domains.security.surface.routers import Stage
from domains.security.surface.trace import Action
from domains.security.surface.walk.meanings import UNKNOWN, Meaning, Scope
from domains.security.taint.referents import ClassRef, FunctionRef


@dataclass(slots=True)
class Endpoint:
    """One handler as it is registered. With an `action`, a library provides the handler of the `view`."""

    style: str
    site: Site
    name: str
    handler: Meaning = UNKNOWN
    path: str | None = None
    methods: tuple[str, ...] = ()
    router: Site | None = None
    stages: list[Stage] = field(default_factory=list)
    misplaced: list[Stage] = field(default_factory=list)
    # The decorators that the registered function has, where they are not simply all of its own.
    decorators: tuple[list[ir.Expression], Scope] | None = None
    view: ClassRef | None = None
    action: Action | None = None
    picks_record: bool = False
    # Whether a router gives the view's handlers paths of their own.
    is_view_set: bool = False
    # What the registration calls a handler that has no name of its own.
    alias: str = ""
    has_reply_schema: bool = False

    @property
    def function(self) -> FunctionRef | None:
        return self.handler.routines[0].innermost.function if self.handler.routines else None
