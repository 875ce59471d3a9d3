"""Put the layers together, and find what a browser is left without."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from contract.finding import Place
from contract.search import files_matching
from contract.selection.scope import is_under
from contract.target import Target
from domains.security.detectors.headers import protections
from domains.security.detectors.headers.code.applications import Code
from domains.security.detectors.headers.layers import (
    ALLOW_CREDENTIALS,
    ALLOW_ORIGIN,
    CSP,
    ECHO,
    FRAME_OPTIONS,
    Application,
    Edge,
    Header,
    Route,
)
from domains.security.detectors.headers.protections import Effect, Protection
from domains.security.program import program_of

_PAGE_FILE = re.compile(r"\.(html?|jinja2?|j2|[jt]sx|vue|svelte|astro|ejs|pug|hbs|njk)$")
_MAKES_PAGES = r"(?i)text/html|<html|<!doctype|\.html\(|HTMLResponse"
_UNSEEN = "the application behind it is not one that is read"
_UNDOINGS = {
    protections.SCRIPTS: ("weak-csp", "This policy lets an injected script run."),
    protections.HTTPS: ("hsts-disabled", "A max-age of 0 makes browsers forget to insist on HTTPS."),
    protections.FRAMING: ("framing-allowed", "Browsers let any site put these pages in a frame."),
    protections.REFERRERS: (
        "referrer-leak",
        "Browsers send whole addresses to every site, even without HTTPS.",
    ),
}
_ORIGINS = {
    ECHO: ("cors-any-origin", "Whatever origin asks is allowed, with credentials."),
    "null": (
        "cors-any-origin",
        "The origin null, which any site gets from a sandboxed frame, is allowed with credentials.",
    ),
    "*": ("cors-wildcard", "Every origin is allowed on responses that are meant for signed-in users."),
}


@dataclass(frozen=True, slots=True)
class Flaw:
    rule: str
    owner: str
    """The folder of the application, which has each rule reported once."""
    place: Place
    message: str
    symbol: str = ""


class Deployments:
    def __init__(self, target: Target, code: Code, edges: Sequence[Edge]) -> None:
        self._target = target
        self._code = code
        self._behind = [(edge, self._applications_behind(edge)) for edge in edges]
        self.notes: list[str] = []

    def flaws(self) -> Iterator[Flaw]:
        for edge, applications in self._behind:
            yield from self._at_edge(edge, applications)
        for application in self._code.applications.values():
            yield from self._in_application(application)
        served = [header for edge, _ in self._behind for route in edge.routes for header in route.headers]
        for tag in self._code.pages:
            application = self._code.application_of(tag.place.path)
            yield from _undoings(application.home, [tag], served + application.headers)

    def _applications_behind(self, edge: Edge) -> list[Application]:
        """Those in the edge's own folder or, for a proxy, in the nearest folder above it that has any."""
        applications = self._code.applications.values()
        if edge.home is not None:
            home = self._code.home_of(edge.place.path)
            inside = [each for each in applications if is_under(each.home, edge.home) or each.home == home]
            return inside or [Application(edge.home)]
        folder = edge.place.path
        while folder:
            folder = posixpath.dirname(folder)
            if found := [each for each in applications if each.framework and is_under(each.home, folder)]:
                return found
        return []

    def _at_edge(self, edge: Edge, applications: Sequence[Application]) -> Iterator[Flaw]:
        proxies = any(route.is_proxied for route in edge.routes)
        owner = applications[0].home if applications and proxies else self._code.home_of(edge.place.path)
        # Code that belongs to no application may be part of any.
        shared = (each for each in self._code.applications.values() if not each.framework)
        upstream = [header for each in (*applications, *shared) for header in each.headers]
        for route in edge.routes:
            passed = [header for header in upstream if route.is_proxied and header.name not in route.hidden]
            yield from _undoings(owner, route.headers, passed)
            yield from _open_origins(owner, route.headers)
            sent = [header for header in (*route.headers, *passed) if not header.is_partial]
            sent += [*self._code.pages, *self._code.elsewhere]
            effects = {each.title: each.effects(sent) for each in self._needs(edge, route, applications)}
            missing = [title for title, found in effects.items() if not found]
            if undecided := [title for title, found in effects.items() if found == {Effect.UNDECIDED}]:
                self.notes.append(
                    f"{edge.place.path}: only the running site can show {', '.join(undecided)}."
                )
            doubt = _UNSEEN if route.is_proxied and not applications else edge.doubt
            if missing and doubt:
                self.notes.append(f"{edge.place.path}: missing headers were not looked for, as {doubt}.")
            elif missing:
                yield Flaw("missing-security-headers", owner, route.place, _absence(edge, route, missing))

    def _needs(self, edge: Edge, route: Route, applications: Sequence[Application]) -> list[Protection]:
        needs = [each for each in protections.ALL if not each.is_default]
        if not edge.decides_hsts:
            needs.remove(protections.HTTPS)
        if not route.is_main:
            return [each for each in needs if each.effects(route.dropped)]
        if route.is_proxied and applications and not self._serves_pages(edge, applications):
            return [each for each in needs if not each.is_for_pages]
        return needs

    def _serves_pages(self, edge: Edge, applications: Sequence[Application]) -> bool:
        if any(each.framework in ("Django", "Next.js") for each in applications):
            return True
        homes = tuple(posixpath.join(each.home, "") for each in applications)
        paths = [path for path in self._code.examined if path.startswith(homes)]
        # Where the edge serves pages itself, the project's page files are those.
        is_alone = not any(other.is_main and not other.is_proxied for other in edge.routes)
        if is_alone and any(_PAGE_FILE.search(path) for path in self._target.files if path.startswith(homes)):
            return True
        code = (path for path in paths if self._target.files[path].is_code)
        return bool(files_matching(program_of(self._target), code, _MAKES_PAGES))

    def _in_application(self, application: Application) -> Iterator[Flaw]:
        edges = [edge for edge, behind in self._behind if any(each is application for each in behind)]
        routes = [route for edge in edges for route in edge.routes if route.is_proxied and route.is_main]
        # One way in that lets a flaw through is enough.
        for hidden, added in [(route.hidden, route.headers) for route in routes] or [(frozenset(), ())]:
            passed = [header for header in application.headers if header.name not in hidden]
            # Pages that may be framed, beside pages that may not, are so on purpose.
            limits_framing = Effect.PROTECTS in protections.FRAMING.effects(passed)
            for flaw in _undoings(application.home, passed, added):
                if not (flaw.rule == "framing-allowed" and limits_framing):
                    yield flaw
        for headers in application.cors:
            yield from _open_origins(application.home, headers)
        if application.any_host:
            yield Flaw("any-host", application.home, application.any_host, "Django accepts any Host header.")
        if application.framework and not routes:
            where = f" in {application.home}" if application.home else ""
            self.notes.append(
                f"No proxy or host of the {application.framework} application{where} is configured here, "
                "so missing headers were not looked for."
            )


def _undoings(owner: str, headers: Sequence[Header], other_layers: Sequence[Header]) -> Iterator[Flaw]:
    others = [header for header in other_layers if not header.is_partial]
    for protection, (rule, message) in _UNDOINGS.items():
        for header in headers:
            if protection.effect(header) != Effect.UNDOES:
                continue
            # Browsers enforce every policy, and frame-ancestors overrides X-Frame-Options.
            rivals = [*others, *headers] if header.name == FRAME_OPTIONS else others
            policies = (rival for rival in rivals if rival.name == CSP)
            if protection.effects(policies).isdisjoint({Effect.PROTECTS, Effect.UNDECIDED}):
                yield Flaw(rule, owner, header.place, message, header.symbol)


def _open_origins(owner: str, headers: Sequence[Header]) -> Iterator[Flaw]:
    if any(header.name == ALLOW_CREDENTIALS and header.value == "true" for header in headers):
        for header in headers:
            if header.name == ALLOW_ORIGIN and header.value in _ORIGINS:
                rule, message = _ORIGINS[header.value]
                yield Flaw(rule, owner, header.place, message, header.symbol)


def _absence(edge: Edge, route: Route, missing: Sequence[str]) -> str:
    message = f"{edge.name} answers for {route.label} without: {', '.join(missing)}."
    if route.dropped:
        message += " An add_header in this block drops those of the blocks round it."
    return message
