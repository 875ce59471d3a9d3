"""Find the handlers that no call registers: by their names, their signatures or their classes."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from contract.code import ir
from domains.security.surface import descriptors
from domains.security.surface.checks import Site
from domains.security.surface.endpoint import Endpoint
from domains.security.surface.routers import Routers, joined
from domains.security.surface.views import Views
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.meanings import Meaning, Routine
from domains.security.taint.entries import convention_for
from domains.security.taint.referents import ClassRef, FunctionRef, Instance
from domains.security.taint.values import Value

_MOST_HEIRS = 8


class Conventions:
    def __init__(self, known: Globals, views: Views, routers: Routers) -> None:
        self._globals = known
        self._engine = known.engine
        self._views = views
        self._routers = routers

    def find(self, taken: set[object]) -> Iterator[Endpoint]:
        views: list[ClassRef] = []
        for path, lead in self._engine.leads.items():
            self._engine.memo.begin_root()
            frame, parts = self._engine.frame(path, is_lookup=True), self._engine.program.parts(path)
            classes = [ClassRef(path, cast(ir.Class, parts.definition(label))) for label in lead.views]
            views += filter(self._is_view, classes)
            for label in lead.handlers:
                definition = cast(ir.Function, parts.definition(label))
                function = FunctionRef(path, definition)
                if function in taken:
                    continue
                convention = convention_for(frame, function)
                is_route = convention and "no-route" not in self._engine.vocabulary(path).of_name(
                    f"%style.{convention.style}"
                )
                if convention and convention.takes:
                    yield from self._by_signature(function, convention.style)
                elif convention and is_route and convention.certain and not convention.bases:
                    handler = Meaning(routines=(Routine(function),))
                    yield Endpoint(convention.style, Site(path, definition.at), definition.symbol, handler)
        inherited = {ancestor for own in views for ancestor in self._views.ancestors(own)[1:]}
        for own in views:
            site = Site(own.path, own.definition.at)
            is_used = self._routers.is_mounted(site) or self._globals.decoration_of(own.path, own.definition)
            if own not in taken and (is_used or own not in inherited):
                position = self._routers.position(None, site, "" if self._routers.is_mounted(site) else None)
                yield Endpoint(
                    self._style_of(own), site, "", path=position.path, stages=position.stages, view=own
                )

    def _by_signature(self, function: FunctionRef, style: str) -> Iterator[Endpoint]:
        """Helpers take a request too, so only a method that is named for a method of HTTP is a route."""
        definition, own = function.function, self._engine.classes.owner_of(function)
        method = self._engine.vocabulary(function.path).methods.get(definition.name)
        if method and own and definition.name[:1].islower():
            handler, path = Meaning(routines=(Routine(function),)), self._views.protection(own).prefix
            yield Endpoint(
                style,
                Site(function.path, definition.at),
                definition.symbol,
                handler,
                path or next(iter(descriptors.paths_of(self._engine.program, own)), None),
                (method,),
                view=own,
            )

    def in_heirs(self, endpoint: Endpoint, served: list[Endpoint], taken: set[object]) -> list[Endpoint]:
        """A handler that a mixin or a base registers is served by each view that inherits it."""
        own, function = endpoint.view, endpoint.function
        if own and function and self._engine.unit(own.path)[1].is_typed:
            return self._in_controllers(endpoint, own, function, taken)
        if own is None or function is None or endpoint.path is not None:
            return [endpoint]
        name = function.function.name
        return [
            replace(
                endpoint,
                view=each.view,
                site=each.site,
                name=f"{each.view.definition.name}.{name}",
                path=joined(each.path, f"{name}/"),
            )
            for each in served
            if each.view
            and own in self._views.ancestors(each.view)[1:]
            and self._views.method(each.view, name) == function
        ] or [endpoint]

    def _in_controllers(
        self, endpoint: Endpoint, own: ClassRef, function: FunctionRef, taken: set[object]
    ) -> list[Endpoint]:
        """Each controller below a class or an interface serves its routes, under its own path."""
        name, prefix = function.function.name, self._views.protection(own).prefix
        is_declared = ir.DECLARED + name in own.definition.namespace.bindings
        heirs = [each for each in self._controllers if own in self._views.ancestors(each)[1:]]
        if is_declared:
            heirs += [
                each for each in self._engine.classes.overrides(own, name, _MOST_HEIRS) if each not in heirs
            ]
        found = [endpoint] if not heirs or (prefix is not None and not is_declared) else []
        for heir in heirs:
            method = self._views.method(heir, name) if self._globals.home_of(heir, name) != own else None
            if method not in taken - {None}:
                site = (
                    Site(method.path, method.function.at) if method else Site(heir.path, heir.definition.at)
                )
                path = _moved(endpoint.path, prefix, self._views.protection(heir).prefix)
                title = f"{heir.definition.name}.{name}"
                stages = [*endpoint.stages, *(self._views.decorators(method) if method else ())]
                found.append(replace(endpoint, view=heir, site=site, name=title, path=path, stages=stages))
        return found

    @functools.cached_property
    def _controllers(self) -> list[ClassRef]:
        """The classes that may inherit routes, and are annotated as serving them."""
        classes = (
            ClassRef(path, cast(ir.Class, self._engine.program.parts(path).definition(label)))
            for path, lead in self._engine.leads.items()
            for label in lead.views
        )
        return [
            each for each in classes if not self._views.sorts(each).isdisjoint(("prefixes", "controller"))
        ]

    def _is_view(self, own: ClassRef) -> bool:
        return bool(self._style_of(own)) or "view" in self._views.sorts(own)

    def _style_of(self, own: ClassRef) -> str:
        """The style of the first convention that the class's library bases fit."""
        catalog = self._engine.unit(own.path)[2]
        types = list(self._engine.classes.library_types(Value(referents=(Instance(own),))))
        for convention in catalog.conventions if types else ():
            if any(api.is_a(catalog.api(base)) for base in convention.bases for api in types):
                return convention.style
        return ""


def _moved(path: str | None, old: str | None, new: str | None) -> str | None:
    """A path that was under one prefix, under another if there is one."""
    if new is None:
        return path
    return joined(f"/{new.lstrip('/')}", (path or "").lstrip("/").removeprefix((old or "").strip("/")))
