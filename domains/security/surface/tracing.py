"""Walk each endpoint from its first guard to its replies, once for all the endpoints that are alike.

A step that endpoints share is given nothing of the one that comes first, since after an edit another may.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from contract.code.recall import Recall
from contract.scan.reads import Read
from domains.security.surface.checks import NOTHING_PROVED, Checks, Fault, Form, Guard, Proof, Site, proves
from domains.security.surface.defaults import Defaults
from domains.security.surface.endpoint import Endpoint
from domains.security.surface.leads import last_name
from domains.security.surface.routers import Stage
from domains.security.surface.trace import Column, Operation, Source, Trace, comes_from
from domains.security.surface.views import Views, bound_to, receiver_for
from domains.security.surface.walk import calls, members, stages
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.meanings import Meaning, Scope, forked
from domains.security.surface.walk.state import Arguments
from domains.security.surface.walk.walker import Walker
from domains.security.taint.referents import ClassRef, FunctionRef

_API_VIEW = Stage(Guard(Form.PROJECT, "", Site("", 0)), Meaning("%api"))


@dataclass(eq=False)
class _Passage:
    """A request that has come some way. `onward` has what became of it at each next step that was tried."""

    proved: Checks = NOTHING_PROVED
    carried: dict[str, Meaning] = field(default_factory=dict)
    trace: Trace = field(default_factory=Trace)
    # The members of the view's class that the last step asked for.
    consulted: set[str] = field(default_factory=set)
    # What the last step read.
    read: Read | None = None
    onward: dict[object, _Passage] = field(default_factory=dict)

    def is_same(self, other: _Passage) -> bool:
        """Whether nothing that follows could tell them apart, as after a wrapper that only passes it on."""
        return (self.proved, self.carried) == (
            other.proved,
            other.carried,
        ) and self._resumed == other._resumed

    @functools.cached_property
    def _resumed(self) -> dict[str, object]:
        return vars(self.trace.resumed())

    def is_like(self, other: _Passage) -> bool:
        """Whether the other can stand for it, so that what follows is worked out once."""
        return self._outcome == other._outcome

    @functools.cached_property
    def _outcome(self) -> object:
        known = [
            (name, comes_from(held.origins, Source.CALLER))
            for name, held in self.carried.items()
            if held.origins
        ]
        trace = self.trace
        return self.proved, *map(
            frozenset,
            (known, trace.marks, trace.lapses, trace.claims, trace.partial_guards, trace.unread_guards),
        )


class _Start(NamedTuple):
    """All that a step knows of its endpoint. The site is that of what it runs."""

    site: Site
    style: str
    path: str | None = None
    method: str | None = None


class Tracer:
    def __init__(self, known: Globals, views: Views, defaults: Defaults, recall: Recall) -> None:
        self._recall = recall
        self._recorder = known.engine.program.target.recorder
        self._globals = known
        self._engine = known.engine
        self._views = views
        self._defaults = defaults
        self._arrival = _Passage()
        self._past_all = functools.cache(self._for_any_endpoint)

    def trace(self, endpoint: Endpoint) -> Trace:
        common, chain, misplaced = self._stages(endpoint)
        passage, passed, read = self._past_all(tuple(common), endpoint.style)
        self._recorder.note(read)
        for stage in (*common[passed:], *chain):
            passage = self._through(passage, endpoint, stage)
        trace = (
            self._handled(passage, endpoint).trace if endpoint.function else self._provided(passage, endpoint)
        )
        if misplaced:
            walk = self._resume(passage, _Start(endpoint.site, endpoint.style))
            for stage in misplaced:
                walk.note_lapse(Fault.MISPLACED, self._through(self._arrival, endpoint, stage).proved)
            trace = dataclasses.replace(trace, lapses=[*trace.lapses, *walk.trace.lapses])
        return trace

    def _for_any_endpoint(self, chain: tuple[Stage, ...], style: str) -> tuple[_Passage, int, Read]:
        """Go through the stages until one tells endpoints apart. Gives their number too, and their reads."""

        def go() -> tuple[_Passage, int]:
            passage = self._arrival
            for passed, stage in enumerate(chain):
                after = self._stage(passage, stage, _Start(stage.credit.site, style))
                if _is_selective(passage, after):
                    return passage, passed
                passage = after
            return passage, len(chain)

        reached, footprint = self._recorder.watch(go)
        return *reached, self._recall.bundle(footprint)

    def _stages(self, endpoint: Endpoint) -> tuple[list[Stage], list[Stage], list[Stage]]:
        """The application's, the endpoint's own, and those that are never run."""
        path, own, function = endpoint.site.path, endpoint.view, endpoint.function
        vocabulary = self._engine.vocabulary(path)
        decoration = function and self._globals.decoration_of(function.path, function.function)
        decorators = decoration.decorators if decoration else ()
        sorts = {sort for node in decorators for sort in vocabulary.of_name(last_name(node))}
        sorts |= self._views.sorts(own) if own else set()
        chain, misplaced = list(endpoint.stages), list(endpoint.misplaced)
        common = [] if "public" in sorts else self._defaults.stages(path, endpoint.path, endpoint.methods)
        if own:
            protection = self._views.protection(own)
            if any(stage.credit.form is Form.DEPENDENCY for stage in chain):
                sorts.add("permissions")
                chain += [stage for stage in protection.stages if stage.credit.form is not Form.MIXIN]
            else:
                sorts.update(["permissions"] if protection.has_own_permissions else [])
                chain += protection.stages
            misplaced += protection.misplaced
        if "takes-default-permissions" in sorts:
            chain += [
                stage
                for stage in self._defaults.permissions[self._defaults.application_of(path)]
                if "permissions" not in sorts or "throttle" in vocabulary.of_word(stage.credit.name)
            ]
            chain.append(_API_VIEW)
        return common, chain, misplaced

    def _resume(self, passage: _Passage, start: _Start) -> Walker:
        walk = Walker(self._globals, Scope(start.site.path))
        walk.style = self._engine.unit(start.site.path)[2].styles.get(start.style)
        walk.route, walk.method, walk.at = start.path, start.method, start.site.at
        walk.proved, walk.carried, walk.trace = (
            passage.proved,
            forked(passage.carried),
            passage.trace.resumed(),
        )
        self._engine.memo.begin_root()
        return walk

    def _step(self, passage: _Passage, key: object, start: _Start, run: Callable[[Walker], None]) -> _Passage:
        def take() -> Walker:
            run(walk := self._resume(passage, start))
            return walk

        if (after := passage.onward.get(key := (key, start.style, start.path, start.method))) is None:
            walk, footprint = self._recorder.watch(take)
            read = self._recall.bundle(footprint)
            after = passage.onward[key] = _Passage(
                walk.proved, walk.carried, walk.trace, walk.consulted, read
            )
        assert after.read is not None
        self._recorder.note(after.read)
        return after

    def _stage(self, passage: _Passage, stage: Stage, start: _Start) -> _Passage:
        return self._step(passage, stage, start, lambda walk: stages.run_stage(walk, *stage))

    def _through(self, passage: _Passage, endpoint: Endpoint, stage: Stage) -> _Passage:
        function = stage.guard.routines[0].function if stage.guard.routines else None
        if endpoint.view and function and function.function.receiver and stage.credit.form is Form.MIXIN:
            after = self._in_view(passage, endpoint, stage.credit, stage.guard, _run_hook(stage))
            return passage if after.is_like(passage) else after

        start = _Start(endpoint.site if stage is _API_VIEW else stage.credit.site, endpoint.style)
        general = self._stage(passage, stage, start)
        if not _is_selective(passage, general):
            return passage if general.is_same(passage) else general
        if "location" in general.trace.marks and endpoint.path:
            start = start._replace(path=endpoint.path)
        if "asks-method" in general.trace.marks and len(endpoint.methods) == 1:
            start = start._replace(method=endpoint.methods[0])
        return self._stage(passage, stage, start)

    def _in_view(
        self,
        passage: _Passage,
        endpoint: Endpoint,
        key: object,
        method: Meaning,
        run: Callable[[Walker, Meaning], None],
    ) -> _Passage:
        """Run a method for the class that defines it, and again only for an heir that makes a difference."""
        own, function = endpoint.view, method.routines[0].innermost.function
        assert own is not None
        assert function is not None
        home = self._engine.classes.owner_of(function) or own
        start = _Start(_site_of(function), endpoint.style, endpoint.path if home == own else None)

        def run_for(receiver: ClassRef) -> _Passage:
            return self._step(
                passage, (key, receiver), start, lambda walk: run(walk, bound_to(method, receiver))
            )

        shared = run_for(home)
        is_authorized = proves(shared.proved | passage.proved, Proof.AUTHORIZED)
        heir = self._views.altering_heir(own, home, shared.consulted, is_authorized)
        if heir is None:
            return shared
        altered = run_for(heir)
        return shared if isinstance(key, Guard) and altered.is_like(shared) else altered

    def _handled(self, passage: _Passage, endpoint: Endpoint) -> _Passage:
        function = endpoint.function
        assert function is not None

        def run(walk: Walker, handler: Meaning) -> None:
            walk.handler, walk.trace.on_entry = function, walk.proved
            walk.method = endpoint.methods[0] if len(endpoint.methods) == 1 and not endpoint.view else None
            if endpoint.decorators:
                handler = calls.decorated(walk, handler.routines[0], *endpoint.decorators)
            walk.call(handler, stages.handler_arguments(walk, function, walk.style))
            walk.proved = walk.trace.on_entry
            walk.note_unread_guards()
            walk.trace.settle_reads()

        decorators = endpoint.decorators and tuple(endpoint.decorators[0])
        if endpoint.view:
            return self._in_view(passage, endpoint, (function, decorators), endpoint.handler, run)
        key = endpoint.handler, endpoint.site, endpoint.methods, decorators
        start = _Start(endpoint.site, endpoint.style, endpoint.path)
        return self._step(passage, key, start, lambda walk: run(walk, endpoint.handler))

    def _provided(self, passage: _Passage, endpoint: Endpoint) -> Trace:
        """What a library's own handler does, given the methods by which its view finds records."""
        trace = dataclasses.replace(passage.trace.resumed(), on_entry=passage.proved)
        own, site = endpoint.view, endpoint.site
        if own and endpoint.action:
            model = self._views.model(own)
            operation = Operation(endpoint.action, model.subject, site, site, passage.proved, model.model)
            operation.is_sent = operation.is_narrowed = True
            if endpoint.picks_record:
                operation.keys.append(Column("pk", members.given("route", "pk").origins))
            if self._is_scoped(passage, endpoint, own):
                operation.keys.append(Column("", members.CALLER))
            trace.operations.append(operation)
        return trace

    def _is_scoped(self, passage: _Passage, endpoint: Endpoint, own: ClassRef) -> bool:
        """Whether the caller's identity has a part in which records a generic view finds."""
        passages = [passage]
        for name in self._engine.vocabulary(own.path).listed("finds-records"):
            if method := self._views.method(own, name):
                home = self._engine.classes.owner_of(method) or own
                passages.append(
                    self._step(
                        passage, method, _Start(_site_of(method), endpoint.style), _find_records(home, name)
                    )
                )
        return any(
            comes_from(held.origins, Source.CALLER)
            for each in passages
            for name, held in each.carried.items()
            if name.startswith("self.")
        )


def _is_selective(before: _Passage, after: _Passage) -> bool:
    """Whether a guard that turns requests away may do so by their path or their method."""
    marks = after.trace.marks
    return len(after.trace.gates) > len(before.trace.gates) and (
        "location" in marks or "asks-method" in marks
    )


def _site_of(function: FunctionRef) -> Site:
    return Site(function.path, function.function.at)


def _run_hook(stage: Stage) -> Callable[[Walker, Meaning], None]:
    def run(walk: Walker, hook: Meaning) -> None:
        stages.run_stage(walk, stage.credit, hook, "asks" in walk.vocabulary.of_name(stage.guard.name))

    return run


def _find_records(own: ClassRef, name: str) -> Callable[[Walker], None]:
    def run(walk: Walker) -> None:
        walk.in_handler = True
        found = calls.call_method(walk, receiver_for(own), name, Arguments([], {}))
        walk.carried[f"self.{name}"] = Meaning(origins=members.CALLER) if walk.trace.caller_uses else found

    return run
