"""Write an endpoint down as plain data, from which a later scan can make it again without the wiring."""

from __future__ import annotations

from typing import NamedTuple, cast

import msgspec

from contract.code import ir
from contract.code.anchors import Anchor, Anchors
from domains.security.surface.checks import Form, Guard, Site
from domains.security.surface.endpoint import Endpoint
from domains.security.surface.facts import without_tokens
from domains.security.surface.routers import Stage
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.meanings import UNKNOWN, Meaning, Routine, Scope
from domains.security.taint.referents import ClassRef, FunctionRef


class _Function(msgspec.Struct, array_like=True, tag=True):
    anchor: Anchor
    has_scope: bool


class _Variable(msgspec.Struct, array_like=True, tag=True):
    path: str
    name: str


class _Expression(msgspec.Struct, array_like=True, tag=True):
    anchor: Anchor


_Recipe = _Function | _Variable | _Expression | None


class _Stage(NamedTuple):
    form: Form
    name: str
    site: Anchor
    guard: _Recipe


class _Seed(msgspec.Struct, array_like=True):
    """It says where each guard is written, and so holds none of the literals that they are given."""

    style: str
    site: Anchor
    name: str
    handler: _Recipe
    path: str | None
    methods: tuple[str, ...]
    router: Anchor | None
    stages: list[_Stage]
    misplaced: list[_Stage]
    decorators: tuple[list[Anchor], str] | None
    view: Anchor | None
    is_view_set: bool
    has_reply_schema: bool


class _NeedsWiringError(Exception):
    """Something was made by running a function, such as an application's factory."""


class Seeds:
    def __init__(self, known: Globals, anchors: Anchors) -> None:
        self._globals = known
        self._anchors = anchors

    def of(self, endpoint: Endpoint) -> bytes | None:
        """None if it takes the wiring to make it."""
        if endpoint.path != without_tokens(endpoint.path):
            return None
        span, view = self._anchors.of_span, endpoint.view
        try:
            seed = _Seed(
                endpoint.style,
                span(*endpoint.site),
                endpoint.name,
                self._recipe(endpoint.handler),
                endpoint.path,
                endpoint.methods,
                endpoint.router and span(*endpoint.router),
                self._stages(endpoint.stages),
                self._stages(endpoint.misplaced),
                endpoint.decorators and self._decorators(*endpoint.decorators),
                self._anchors.of_definition(view.path, view.definition) if view else None,
                endpoint.is_view_set,
                endpoint.has_reply_schema,
            )
        except _NeedsWiringError:
            return None
        return msgspec.msgpack.encode(seed)

    def _stages(self, stages: list[Stage]) -> list[_Stage]:
        return [
            _Stage(form, name, self._anchors.of_span(*site), self._recipe(guard))
            for (form, name, site), guard in stages
        ]

    def _decorators(self, nodes: list[ir.Expression], scope: Scope) -> tuple[list[Anchor], str]:
        if not scope.is_top_level:
            raise _NeedsWiringError
        return [self._anchor(scope.path, node) for node in nodes], scope.path

    def _anchor(self, path: str, node: ir.Expression) -> Anchor:
        if anchor := self._anchors.of_node(path, node):
            return anchor
        raise _NeedsWiringError

    def _recipe(self, meaning: Meaning) -> _Recipe:
        if meaning is UNKNOWN:
            return None
        if written := self._globals.written.get(meaning):
            path, what = written
            return _Variable(path, what) if isinstance(what, str) else _Expression(self._anchor(path, what))
        match meaning.routines:
            case [Routine(function=FunctionRef() as function, scope=scope) as routine] if (
                _is_as_made(routine, Routine(function, scope))
                and _is_as_made(meaning, Meaning(routines=(routine,)))
                and (scope is None or (scope.is_top_level and scope.path == function.path))
            ):
                return _Function(self._anchors.of_definition(function.path, function.function), bool(scope))
        raise _NeedsWiringError

    def grow(self, encoded: bytes) -> Endpoint:
        seed = msgspec.msgpack.decode(encoded, type=_Seed)
        nodes = seed.decorators and [self._expression(anchor) for anchor in seed.decorators[0]]
        return Endpoint(
            seed.style,
            self._site(seed.site),
            seed.name,
            self._meaning(seed.handler),
            seed.path,
            seed.methods,
            seed.router and self._site(seed.router),
            [self._stage(*stage) for stage in seed.stages],
            [self._stage(*stage) for stage in seed.misplaced],
            seed.decorators and (nodes or [], Scope(seed.decorators[1])),
            seed.view and ClassRef(seed.view.path, cast(ir.Class, self._anchors.node(seed.view))),
            is_view_set=seed.is_view_set,
            has_reply_schema=seed.has_reply_schema,
        )

    def _site(self, anchor: Anchor) -> Site:
        return Site(anchor.path, self._anchors.span(anchor))

    def _expression(self, anchor: Anchor) -> ir.Expression:
        return cast(ir.Expression, self._anchors.node(anchor))

    def _stage(self, form: Form, name: str, site: Anchor, guard: _Recipe) -> Stage:
        return Stage(Guard(form, name, self._site(site)), self._meaning(guard))

    def _meaning(self, recipe: _Recipe) -> Meaning:
        match recipe:
            case _Variable(path, name):
                return self._globals.named(path, name)
            case _Expression(anchor):
                return self._globals.evaluate(Scope(anchor.path), self._expression(anchor))
            case _Function(anchor, has_scope):
                function = FunctionRef(anchor.path, cast(ir.Function, self._anchors.node(anchor)))
                return Meaning(routines=(Routine(function, Scope(anchor.path) if has_scope else None),))
        return UNKNOWN


def _is_as_made(value: msgspec.Struct, fresh: msgspec.Struct) -> bool:
    return msgspec.structs.astuple(value) == msgspec.structs.astuple(fresh)
