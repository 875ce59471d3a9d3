"""Survey a target's attack surface."""

from __future__ import annotations

from fnmatch import fnmatchcase

from contract.outcome import Skip, SkipKind
from contract.target import Target
from domains.security.program import program_of
from domains.security.settings import SecuritySettings
from domains.security.surface.defaults import Defaults
from domains.security.surface.endpoint import Endpoint
from domains.security.surface.registrations import Registrations
from domains.security.surface.routes import Route, Surface
from domains.security.surface.trace import Trace
from domains.security.surface.tracing import Tracer
from domains.security.surface.views import Views
from domains.security.surface.vocabulary import Vocabulary, covers
from domains.security.surface.walk.calls import MOST_CALLS
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.walker import assemble
from domains.security.surface.wiring import Wiring
from domains.security.taint.memo import TooMuchWorkError
from domains.security.taint.models import load_models
from domains.security.taint.roots import deep_stack


def surface_of(target: Target, settings: SecuritySettings) -> Surface:
    program = program_of(target)
    paths = [path for path in sorted(program.outlines) if covers(program.language(path).name)]
    languages = {program.language(path).name for path in paths}
    vocabularies = {language: Vocabulary(language, settings.access) for language in languages}
    engine = Wiring(program, load_models(settings.models, ()), vocabularies)
    engine.run(paths)
    routes: list[Route] = []
    skips = [*program.skips, *engine.skips]
    with deep_stack():
        known = Globals(engine, assemble)
        views = Views(known)
        defaults = Defaults(known, views)
        registrations, tracer = Registrations(known, views, defaults), Tracer(known, views, defaults)
        for endpoint in registrations.find():
            try:
                routes.append(_route(endpoint, tracer.trace(endpoint), views, defaults, engine, settings))
            except (TooMuchWorkError, RecursionError):
                reason = f"the handler {endpoint.name} is too tangled to follow to its end"
                skips.append(Skip(endpoint.site.path, SkipKind.ABANDONED, reason))
    skips += [
        Skip(
            route.site.path, SkipKind.BOUND_HIT, f"only {MOST_CALLS} calls from {route.handler} were followed"
        )
        for route in routes
        if route.trace.is_cut_short
    ]
    routes.sort(key=lambda route: (route.site, route.path or "", route.methods))
    unresolved = sorted(registrations.unresolved, key=lambda each: each.site)
    return Surface(routes, unresolved, paths, sorted(set(skips)), engine.project.places)


def _route(
    endpoint: Endpoint,
    trace: Trace,
    views: Views,
    defaults: Defaults,
    engine: Wiring,
    settings: SecuritySettings,
) -> Route:
    path = endpoint.site.path
    style = engine.unit(path)[2].styles.get(endpoint.style)
    has_reply_schema = (
        endpoint.has_reply_schema
        or "shapes-replies" in engine.vocabulary(path).of_name(f"%style.{endpoint.style}")
        or bool(style and style.validates and endpoint.function and endpoint.function.function.returns)
    )
    names = [endpoint.path or "", endpoint.name]
    return Route(
        endpoint.path,
        endpoint.methods or trace.methods,
        endpoint.name or "<anonymous>",
        endpoint.site,
        endpoint.style,
        defaults.application_of(path),
        trace,
        engine.vocabulary(path),
        endpoint.router,
        "public" in trace.marks
        or any(fnmatchcase(name, pattern) for name in names for pattern in settings.access.public),
        views.model(endpoint.view).subject if endpoint.view else "",
        has_reply_schema,
    )
