"""Walk each endpoint from its first guard to its replies, once for all the endpoints that are alike."""

from __future__ import annotations

import dataclasses
from typing import NamedTuple

from domains.security.surface.checks import Checks, Fault, Form, Guard, Lapse, Site
from domains.security.surface.defaults import Defaults
from domains.security.surface.endpoints import Endpoint
from domains.security.surface.routers import Stage
from domains.security.surface.trace import Column, Operation, Source, Trace, comes_from
from domains.security.surface.views import Views, bound_to, receiver_for
from domains.security.surface.walk import calls, members, stages
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.meanings import Meaning, Scope
from domains.security.surface.walk.state import Arguments
from domains.security.surface.walk.walker import Walker
from domains.security.surface.wiring import last_name
from domains.security.taint.referents import ClassRef


class _Effect(NamedTuple):
    """What a stage does to any request, if that does not depend on the route."""

    proved: Checks
    carried: dict[str, Meaning]
    marks: dict[str, Site]
    lapses: list[Lapse]


class _Walked(NamedTuple):
    trace: Trace
    consulted: set[str]
    is_scoped: bool


class Tracer:
    def __init__(self, known: Globals, views: Views, defaults: Defaults) -> None:
        self._globals = known
        self._views = views
        self._defaults = defaults
        self._effects: dict[Guard, _Effect] = {}
        self._inherited: dict[object, _Walked] = {}

    def trace(self, endpoint: Endpoint) -> Trace:
        chain, misplaced = self._stages(endpoint)
        own = endpoint.view
        if own is None:
            return self._walk(endpoint, chain, misplaced).trace
        # A class that overrides nothing that its handler uses behaves as its like do.
        key = (
            endpoint.function,
            tuple(self._views.ancestors(own)[1:]),
            tuple(stage.credit for stage in chain),
        )
        walked = self._inherited.get(key)
        if walked is None or self._overrides(own, walked.consulted):
            walked = self._walk(endpoint, chain, misplaced)
            if not self._overrides(own, walked.consulted) and "location" not in walked.trace.marks:
                self._inherited[key] = walked
        return self._with_provided(endpoint, own, walked) if endpoint.action else walked.trace

    def _overrides(self, own: ClassRef, names: set[str]) -> bool:
        return any(
            name in names and self._views.method(own, name) for name in own.definition.namespace.bindings
        )

    def _stages(self, endpoint: Endpoint) -> tuple[list[Stage], list[Stage]]:
        path, own = endpoint.site.path, endpoint.view
        vocabulary = self._globals.engine.vocabulary(path)
        function = endpoint.function
        decoration = function and self._globals.decoration_of(function.path, function.function)
        sorts = {
            sort
            for node in (decoration.decorators if decoration else ())
            for sort in vocabulary.of_name(last_name(node))
        }
        chain, misplaced = list(endpoint.stages), list(endpoint.misplaced)
        if "public" not in sorts:
            chain[:0] = self._defaults.stages(path, endpoint.path)
        if own:
            protection = self._views.protection(own)
            overridden = any(stage.credit.form is Form.DEPENDENCY for stage in chain)
            chain += [
                stage for stage in protection.stages if not (overridden and stage.credit.form is Form.MIXIN)
            ]
            misplaced += protection.misplaced
            sorts |= self._views.sorts(own) | (
                {"permissions"} if protection.has_own_permissions or overridden else set()
            )
        if "takes-default-permissions" in sorts:
            defaults = self._defaults.permissions[self._defaults.application_of(path)]
            chain += [
                stage
                for stage in defaults
                if "permissions" not in sorts or "throttle" in vocabulary.of_word(stage.credit.name)
            ]
            chain.append(_OWN_CSRF_CHECK)
        return chain, misplaced

    def _walker(self, endpoint: Endpoint) -> Walker:
        walk = Walker(self._globals, Scope(endpoint.site.path))
        walk.style = self._globals.engine.unit(endpoint.site.path)[2].styles.get(endpoint.style)
        walk.route, walk.at = endpoint.path, endpoint.site.at
        self._globals.engine.memo.begin_root()
        return walk

    def _walk(self, endpoint: Endpoint, chain: list[Stage], misplaced: list[Stage]) -> _Walked:
        walk, own = self._walker(endpoint), endpoint.view
        for stage in chain:
            self._run(walk, endpoint, stage)
        for stage in misplaced:
            walk.note_lapse(Fault.MISPLACED, self._unused(endpoint, stage))
        is_scoped = False
        if endpoint.function and walk.style:
            self._run_handler(walk, endpoint)
        else:
            walk.trace.on_entry = walk.proved
        if own and endpoint.action:
            is_scoped = self._is_scoped(walk, own)
        walk.trace.settle_reads()
        return _Walked(walk.trace, walk.consulted, is_scoped)

    def _unused(self, endpoint: Endpoint, stage: Stage) -> Checks:
        walk = self._walker(endpoint)
        stages.run_stage(walk, *stage)
        return walk.proved

    def _run(self, walk: Walker, endpoint: Endpoint, stage: Stage) -> None:
        if endpoint.view and stage.credit.form is Form.MIXIN and stage.guard.routines:
            walk.guard = walk.stage = stage.credit
            is_question = "asks" in walk.vocabulary.of_name(stage.guard.name)
            stages.run_guard(walk, bound_to(stage.guard, endpoint.view), is_question)
            walk.guard = walk.stage = None
        elif stage.credit.form in (Form.PROJECT, Form.ROUTER):
            effect = self._effects.get(stage.credit) or self._effect(endpoint, stage)
            walk.prove(effect.proved)
            walk.carried.update(effect.carried)
            walk.trace.marks.update(effect.marks)
            walk.trace.lapses += effect.lapses
        else:
            stages.run_stage(walk, *stage)

    def _effect(self, endpoint: Endpoint, stage: Stage) -> _Effect:
        """A stage that looks at the path is run for each route, unless it guards none."""
        general = self._effect_on(dataclasses.replace(endpoint, path=None), stage)
        if general.marks.pop("location", None) and general.proved:
            return self._effect_on(endpoint, stage)
        self._effects[stage.credit] = general
        return general

    def _effect_on(self, endpoint: Endpoint, stage: Stage) -> _Effect:
        walk = self._walker(endpoint)
        stages.run_stage(walk, *stage)
        return _Effect(walk.proved, walk.carried, walk.trace.marks, walk.trace.lapses)

    def _run_handler(self, walk: Walker, endpoint: Endpoint) -> None:
        function, handler = endpoint.function, endpoint.handler
        assert function is not None
        assert walk.style is not None
        walk.handler = function
        if endpoint.view:
            handler = bound_to(handler, endpoint.view)
        if endpoint.decorators:
            handler = calls.decorated(walk, handler.routines[0], *endpoint.decorators)
        arguments = stages.handler_arguments(walk, function, walk.style)
        walk.trace.on_entry = walk.proved
        walk.call(handler, arguments)

    def _is_scoped(self, walk: Walker, own: ClassRef) -> bool:
        """Whether the methods by which a generic view finds its records bring the caller into it."""
        walk.in_handler = False
        names = walk.vocabulary.listed("finds-records")
        walk.consulted.update(names)
        for name in names:
            if self._views.method(own, name):
                walk.is_live, uses = True, len(walk.trace.operations)
                found = calls.call_method(walk, receiver_for(own), name, Arguments([], {}))
                if comes_from(found.origins, Source.CALLER) or any(
                    each.is_tied for each in walk.trace.operations[uses:]
                ):
                    return True
        return any(
            comes_from(held.origins, Source.CALLER)
            for name, held in walk.carried.items()
            if name.startswith("self.")
        )

    def _with_provided(self, endpoint: Endpoint, own: ClassRef, walked: _Walked) -> Trace:
        """The trace, with the operation that the library's own handler performs."""
        assert endpoint.action is not None
        model, site = self._views.model(own), endpoint.site
        operation = Operation(endpoint.action, model.subject, site, site, walked.trace.on_entry, model.model)
        operation.is_sent = operation.is_narrowed = True
        if endpoint.picks_record:
            operation.keys.append(Column("pk", members.given("route", "pk").origins))
        if walked.is_scoped:
            operation.keys.append(Column("", members.CALLER))
        return dataclasses.replace(walked.trace, operations=[operation])


# A view that takes default permissions checks the token of any session that it accepts.
_OWN_CSRF_CHECK = Stage(Guard(Form.PROJECT, "", Site("", 0)), Meaning("csrf_protect"))
