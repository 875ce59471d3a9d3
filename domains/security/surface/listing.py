"""Describe an attack surface as plain data, and write that for a terminal."""

from __future__ import annotations

import itertools
from typing import Literal

from contract.code.places import Places
from contract.datafiles import DataModel
from contract.reports.page import Page, Style
from contract.selection.scope import Scope
from contract.wording import count
from domains.security.surface.checks import GUARDING, Guard, Proof, Site
from domains.security.surface.routes import Route, Surface


class Located(DataModel):
    file: str
    line: int


class ListedGuard(Located):
    name: str
    form: str
    proves: tuple[str, ...]


class ListedOperation(Located):
    action: str
    subject: str


class ListedRoute(Located):
    """No `path` means that the code does not show it, and no `methods` that any will do."""

    path: str | None
    methods: tuple[str, ...]
    handler: str
    guards: tuple[ListedGuard, ...]
    partial_guards: tuple[ListedGuard, ...]
    """What turns some requests away, where nothing is known to turn all strangers away."""
    operations: tuple[ListedOperation, ...]

    @property
    def request(self) -> str:
        return f"{','.join(self.methods) or 'ANY'} {self.path or '(path not known)'}"


class ListedRegistration(Located):
    path: str | None
    reason: str


class Listing(DataModel):
    version: Literal[1] = 1
    routes: tuple[ListedRoute, ...]
    unresolved: tuple[ListedRegistration, ...]
    not_examined: tuple[str, ...]


def describe(surface: Surface, scope: Scope | None = None) -> Listing:
    """The routes whose handlers are in the scope's files, or all of them."""
    places = surface.places
    return Listing(
        routes=tuple(
            _route(route, places) for route in surface.routes if scope is None or route.site.path in scope
        ),
        unresolved=tuple(
            ListedRegistration(file=site.path, line=_line(places, site), path=path, reason=reason)
            for site, path, reason in surface.unresolved
            if scope is None or site.path in scope
        ),
        not_examined=tuple(f"{skip.path}: {skip.reason}" for skip in surface.skips if skip.kind.is_gap),
    )


def _line(places: Places, site: Site) -> int:
    return places.first_line(*site).line


def _guard(guard: Guard, proofs: set[Proof], places: Places) -> ListedGuard:
    proves = tuple(proof for proof in GUARDING if proof in proofs)
    return ListedGuard(
        file=guard.site.path, line=_line(places, guard.site), name=guard.name, form=guard.form, proves=proves
    )


def _route(route: Route, places: Places) -> ListedRoute:
    guards = [_guard(guard, proofs, places) for guard, proofs in route.guards.items()]
    operations = [
        ListedOperation(
            file=each.site.path,
            line=_line(places, each.site),
            action=each.action,
            subject=each.subject or route.subject,
        )
        for each in route.trace.sensitive
    ]
    return ListedRoute(
        file=route.site.path,
        line=_line(places, route.site),
        path=route.path,
        methods=route.methods,
        handler=route.handler,
        guards=tuple(dict.fromkeys(guards)),
        partial_guards=tuple(
            _guard(each, set(), places)
            for each in sorted(route.trace.partial_guards | route.trace.unread_guards)
            if not guards
        ),
        operations=tuple(dict.fromkeys(operations)),
    )


def write_listing(page: Page, listing: Listing) -> Page:
    for file, routes in itertools.groupby(listing.routes, lambda route: route.file):
        page.gap()
        page.line((file, Style.PLACE))
        for route in routes:
            _write_route(page, route)
    if listing.unresolved:
        page.gap()
        page.line(("Not resolved", Style.WARNING))
    for each in listing.unresolved:
        page.line(
            "  ",
            (f"{each.file}:{each.line}", Style.PLACE),
            f"  {each.path or ''}  ",
            (each.reason, Style.FAINT),
        )
    for problem in listing.not_examined:
        page.line(("Not examined", Style.WARNING), f"  {problem}")
    page.gap()
    page.line((summarise(listing), Style.STRONG))
    return page


def summarise(listing: Listing) -> str:
    unguarded = sum(not route.guards for route in listing.routes)
    totals = f"{count(len(listing.routes), 'route')}, {unguarded:,} with no guard"
    return f"{totals}; {count(len(listing.unresolved), 'registration')} not resolved."


def _write_route(page: Page, route: ListedRoute) -> None:
    page.line(
        "  ", (route.request, Style.STRONG), f"  {route.handler}", (f", line {route.line}", Style.FAINT)
    )
    guards = [
        f"{guard.name or f'line {guard.line}'} ({guard.form}: {guard.proves[-1]})" for guard in route.guards
    ]
    guards += [
        f"{guard.name or f'line {guard.line}'} ({guard.form}: refuses some requests)"
        for guard in route.partial_guards
    ]
    style = Style.PLAIN if guards or not route.operations else Style.WARNING
    page.paragraph(("    guards   ", Style.FAINT), ", ".join(guards) or "none", style)
    if route.operations:
        effects = dict.fromkeys(f"{each.action} {each.subject}".strip() for each in route.operations)
        page.paragraph(("    reaches  ", Style.FAINT), ", ".join(effects))
