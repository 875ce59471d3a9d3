"""Do the work of a survey: run the wiring, and follow each handler that it registers."""

from __future__ import annotations

from collections.abc import Callable
from fnmatch import fnmatchcase

import msgspec

from contract.code.anchors import Anchors
from contract.code.program import Program
from contract.code.recall import Recall
from contract.outcome import Skip, SkipKind
from contract.scan.cache import content_digest
from contract.scan.reads import Read
from domains.security.settings import SecuritySettings
from domains.security.surface.defaults import Defaults
from domains.security.surface.endpoint import Endpoint
from domains.security.surface.facts import Grown, RouteFacts, Wired, without_tokens
from domains.security.surface.leads import application_of
from domains.security.surface.packing import pack
from domains.security.surface.registrations import Registrations
from domains.security.surface.seeds import Seeds
from domains.security.surface.trace import Trace
from domains.security.surface.tracing import Tracer
from domains.security.surface.views import Views
from domains.security.surface.vocabulary import Vocabulary
from domains.security.surface.walk.bodies import MOST_CALLS
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.walker import assemble
from domains.security.surface.wiring import Wiring
from domains.security.taint.memo import TooMuchWorkError
from domains.security.taint.models import load_models
from domains.security.taint.roots import deep_stack


class Surveyor:
    """What it makes of one seed must not depend on which others it was given before."""

    def __init__(
        self,
        program: Program,
        recall: Recall,
        settings: SecuritySettings,
        vocabulary_of: Callable[[str], Vocabulary],
    ) -> None:
        self._program, self._recall, self._public = program, recall, settings.access.public
        self._recorder = program.target.recorder
        self._engine = Wiring(program, load_models(settings.models, ()), vocabulary_of)
        self._globals = Globals(self._engine, assemble)
        self._views = Views(self._globals)
        self._anchors = Anchors(program)
        self._seeds = Seeds(self._globals, self._anchors)
        self._endpoints: list[Endpoint] | None = None
        self._tracing: tuple[Tracer, Read] | None = None
        self._keys: dict[Trace, str] = {}

    @deep_stack()
    def wire(self) -> Wired:
        engine, span = self._engine, self._anchors.of_span
        engine.run()
        settings = {
            path: lead.settings
            for path, lead in engine.leads.items()
            if lead.settings or any(hook.file.search(path) for hook in engine.vocabulary(path).hooks)
        }
        defaults = self._read_defaults(settings)
        registrations = Registrations(self._globals, self._views, defaults)
        endpoints = self._endpoints = registrations.find()
        is_worth_writing = self._program.target.cache.folder and not defaults.has_wired_stages
        return Wired(
            [self._seeds.of(endpoint) if is_worth_writing else None for endpoint in endpoints],
            settings,
            [engine.clues(language).encoded for language in engine.languages()],
            [(folder, mark, span(*site)) for (folder, mark), site in defaults.marks.items()],
            [(span(*site), without_tokens(path), why) for site, path, why in registrations.unresolved],
            engine.skips,
        )

    def _read_defaults(self, settings: dict[str, list[str]]) -> Defaults:
        defaults, footprint = self._recorder.watch(Defaults, self._globals, self._views, settings)
        self._tracing = (
            Tracer(self._globals, self._views, defaults, self._recall),
            self._recall.bundle(footprint),
        )
        self._recorder.use(footprint)
        return defaults

    @deep_stack()
    def grow(self, wired: Wired, index: int) -> Grown:
        """The seeds that need the wiring come before the others, whose walks would leave their mark on it."""
        seed = wired.seeds[index]
        with self._recorder.looking_away():
            if seed is None and self._endpoints is None:
                self.wire()
            elif self._tracing is None:
                self._read_defaults(wired.settings)
        assert self._tracing is not None
        tracer, defaults = self._tracing
        self._recorder.note(defaults)
        self._engine.memo.begin_root()
        registered = self._seeds.grow(seed) if seed else (self._endpoints or [])[index]
        grown = Grown([], [])
        for endpoint in self._views.endpoints(registered):
            try:
                trace = tracer.trace(endpoint)
            except (TooMuchWorkError, RecursionError):
                reason = f"the handler {endpoint.name} is too tangled to follow to its end"
                grown.skips.append(Skip(endpoint.site.path, SkipKind.ABANDONED, reason))
                continue
            grown.routes.append(route := self._route(endpoint, trace))
            if trace.is_cut_short:
                reason = f"only {MOST_CALLS} calls from {route.handler} were followed"
                grown.skips.append(Skip(endpoint.site.path, SkipKind.BOUND_HIT, reason))
        return grown

    def _route(self, endpoint: Endpoint, trace: Trace) -> RouteFacts:
        path, engine, function = endpoint.site.path, self._engine, endpoint.function
        style = engine.unit(path)[2].styles.get(endpoint.style)
        has_reply_schema = (
            endpoint.has_reply_schema
            or "shapes-replies" in engine.vocabulary(path).of_name(f"%style.{endpoint.style}")
            or bool(style and style.validates and function and function.function.returns)
        )
        is_nameless = not all(operation.subject for operation in trace.sensitive)
        names = [endpoint.path or "", endpoint.name]
        return RouteFacts(
            without_tokens(endpoint.path),
            endpoint.methods or trace.methods,
            endpoint.name or "<anonymous>",
            self._anchors.of_span(*endpoint.site),
            endpoint.style,
            application_of(self._program, path),
            self._keep(trace, endpoint),
            endpoint.router and self._anchors.of_span(*endpoint.router),
            "public" in trace.marks
            or any(fnmatchcase(name, each) for name in names for each in self._public),
            self._views.model(endpoint.view).subject if endpoint.view and is_nameless else "",
            has_reply_schema,
        )

    def _keep(self, trace: Trace, endpoint: Endpoint) -> str:
        """Routes share a trace if one function handles them in the same way."""
        if trace not in self._keys:
            packed, footprint = self._recorder.watch(pack, trace, self._anchors.of_span)
            function = endpoint.function
            handler = function and (
                function.path,
                self._program.parts(function.path).label_of[function.function],
            )
            self._keys[trace] = content_digest(msgspec.msgpack.encode((packed, handler)))
            self._recall.keep(self._keys[trace], packed, footprint)
        self._recall.rest_on(self._keys[trace])
        return self._keys[trace]
