"""Read a class of handlers: which methods serve requests, and what the class puts before them."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import Form, Guard, Site
from domains.security.surface.endpoint import Endpoint
from domains.security.surface.leads import last_name
from domains.security.surface.routers import Stage, joined
from domains.security.surface.trace import Action
from domains.security.surface.walk.globals import Globals, binding_in
from domains.security.surface.walk.meanings import UNKNOWN, Meaning, Routine, Scope
from domains.security.taint.referents import ClassRef, FunctionRef, Instance
from domains.security.taint.values import Value

_BASES = frozenset({"view", "takes-default-permissions"})
_PATH_OPTION = re.compile("path|prefix|url")


class Protection(NamedTuple):
    """`misplaced` has the mixins that stand after the view's base, whose hooks are never reached."""

    stages: tuple[Stage, ...]
    misplaced: tuple[Stage, ...]
    has_own_permissions: bool
    prefix: str | None


class Views:
    def __init__(self, known: Globals) -> None:
        self._globals = known
        self._engine = known.engine
        remembering = known.engine.program.target.recorder.remembering
        self._stages_of = remembering(self._own_stages)
        self._listed_in = remembering(self._attribute_stages)
        self.ancestors = known.ancestors
        self.sorts = remembering(self._sorts)
        self.model = remembering(self._model)
        self.protection = remembering(self._protection)
        self._misplaced = remembering(self._misplaced_in)

    def _sorts(self, own: ClassRef) -> frozenset[str]:
        decoration = self._globals.decoration_of(own.path, own.definition)
        names = [
            *self._globals.library_bases(own),
            *map(last_name, decoration.decorators if decoration else ()),
        ]
        return frozenset().union(*map(self._engine.vocabulary(own.path).of_name, names))

    def altering_heir(
        self, own: ClassRef, home: ClassRef, names: set[str], is_authorized: bool
    ) -> ClassRef | None:
        """The class to run a method of `home` for, if `own` changes what it does by one of these members.

        Once the caller is authorised, only an override that guards or that changes data makes a difference.
        """
        vocabulary, shared = self._engine.vocabulary(own.path), self.ancestors(home)
        for heir in self.ancestors(own):
            for name in () if heir in shared else names.intersection(heir.definition.namespace.bindings):
                method = self.method(heir, name)
                if method and (
                    not is_authorized
                    or "question" in vocabulary.of_word(name)
                    or vocabulary.changes_data.search(self._engine.source_of(method))
                ):
                    # The first class in which the two meet stands for all that are below it.
                    return next(
                        each for each in self.ancestors(own)[::-1] if {heir, home} <= {*self.ancestors(each)}
                    )
        return None

    def method(self, own: ClassRef, name: str) -> FunctionRef | None:
        home = self._globals.home_of(own, name)
        bound = home and binding_in(home.definition.namespace, name)
        if home and isinstance(bound, ir.Closure):
            return FunctionRef(home.path, self._engine.unit(home.path)[0].functions[bound.function])
        return None

    def handlers(self, own: ClassRef) -> Iterator[tuple[str, FunctionRef | Action]]:
        """Each handler by its name: a method of the project, or the action of one that a library provides."""
        vocabulary, bases = self._engine.vocabulary(own.path), self._globals.library_bases(own)
        short = {base.rpartition(".")[2] for base in bases}
        provided = {
            name: Action(action)
            for view in vocabulary.generic_views
            if short.intersection(view.bases)
            for name, action in view.handlers.items()
        }
        bound = {name for each in self.ancestors(own) for name in each.definition.namespace.bindings}
        for name in vocabulary.listed("handler-method"):
            if handler := (name in bound and self.method(own, name)) or provided.get(name):
                yield name, handler

    def endpoints(self, endpoint: Endpoint) -> Iterator[Endpoint]:
        """An endpoint for each handler of a class."""
        own = endpoint.view
        if own is None or endpoint.function:
            yield endpoint
            return
        vocabulary, site = self._engine.vocabulary(own.path), Site(own.path, own.definition.at)
        for name, handler in self.handlers(own):
            picks_record = "picks-record" in vocabulary.of_name(name)
            is_in_set = endpoint.path and endpoint.is_view_set
            each = dataclasses.replace(
                endpoint,
                site=site,
                name=f"{own.definition.name}.{name}",
                path=joined(endpoint.path, "<pk>/") if picks_record and is_in_set else endpoint.path,
                methods=(vocabulary.methods[name],) if name in vocabulary.methods else endpoint.methods,
            )
            if isinstance(handler, Action):
                each.action, each.picks_record = (
                    handler,
                    picks_record or "picks-record" in self.sorts(own),
                )
            else:
                each.handler = Meaning(routines=(Routine(handler),))
                is_own = self._engine.classes.owner_of(handler) == own
                each.site = Site(handler.path, handler.function.at) if is_own else site
            yield each

    def _model(self, own: ClassRef) -> Meaning:
        """The table that a generic view serves."""
        for name in self._engine.vocabulary(own.path).listed("model-attribute"):
            home = self._globals.home_of(own, name)
            node = home and binding_in(home.definition.namespace, name)
            while isinstance(node, ir.Call | ir.Member):
                if isinstance(node, ir.Member) and node.name[:1].isupper():
                    break
                node = node.callee if isinstance(node, ir.Call) else node.owner
            if home and isinstance(node, ir.Name | ir.Member):
                return self._globals.evaluate(Scope(home.path), node)
        return UNKNOWN

    def _protection(self, own: ClassRef) -> Protection:
        vocabulary = self._engine.vocabulary(own.path)
        ancestors = self.ancestors(own)
        stages = [stage for each in ancestors for stage in self._stages_of(each)]
        misplaced = [stage for each in ancestors for stage in self._misplaced(each)]
        has_own_permissions = False
        for name in vocabulary.listed("guard-attribute"):
            if home := self._globals.home_of(own, name):
                stages += self._listed_in(home, name)
                has_own_permissions |= "permissions" in vocabulary.of_name(name)
        usable = tuple(stage for stage in stages if stage.credit not in [each.credit for each in misplaced])
        return Protection(usable, tuple(misplaced), has_own_permissions, self._prefix(own))

    def _own_stages(self, own: ClassRef) -> list[Stage]:
        """What one class adds: its decorators, the libraries' mixins among its bases, and its hooks."""
        return [*self.decorators(own), *self._mixins(own), *self._hooks(own)]

    def decorators(self, own: ClassRef | FunctionRef) -> Iterator[Stage]:
        definition = own.definition if isinstance(own, ClassRef) else own.function
        decoration = self._globals.decoration_of(own.path, definition)
        for node in decoration.decorators if decoration else ():
            maker = self._globals.evaluate(
                Scope(own.path), node.callee if isinstance(node, ir.Call) else node
            )
            if not (maker.routines and self._engine.unit(own.path)[1].explicit_receiver):
                is_listing = (
                    isinstance(node, ir.Call) and node.arguments and isinstance(node.arguments[0], ir.Name)
                )
                name = (
                    last_name(node.arguments[0])
                    if isinstance(node, ir.Call) and is_listing
                    else last_name(node)
                )
                credit = Guard(Form.DECORATOR, name, Site(own.path, getattr(node, "at", 0)))
                yield Stage(credit, self._globals.evaluate(Scope(own.path), node))

    def _mixins(self, own: ClassRef) -> Iterator[Stage]:
        of_name = self._engine.vocabulary(own.path).of_name
        for base in own.definition.bases:
            guard = self._globals.evaluate(Scope(own.path), base)
            is_declared = any(sort.startswith("declared") for sort in of_name(last_name(base)))
            if is_declared or (not guard.code and not of_name(guard.name) & _BASES):
                yield Stage(Guard(Form.MIXIN, last_name(base), Site(own.path, getattr(base, "at", 0))), guard)

    def _hooks(self, own: ClassRef) -> Iterator[Stage]:
        for name in self._engine.vocabulary(own.path).listed("view-hook"):
            if name in own.definition.namespace.bindings and (hook := self.method(own, name)):
                credit = Guard(Form.MIXIN, own.definition.name, Site(own.path, hook.function.at))
                yield Stage(credit, Meaning(name, routines=(Routine(hook),)))

    def _misplaced_in(self, own: ClassRef) -> list[Stage]:
        of_name = self._engine.vocabulary(own.path).of_name
        views = [
            getattr(base, "at", 0) for base in own.definition.bases[:-1] if "view" in of_name(last_name(base))
        ]
        return [stage for stage in self._mixins(own) if stage.credit.site.at > views[0]] if views else []

    def _attribute_stages(self, home: ClassRef, name: str) -> list[Stage]:
        node = binding_in(home.definition.namespace, name) or ir.UNKNOWN
        return [
            Stage(
                Guard(Form.MIXIN, last_name(item) or name, Site(home.path, getattr(item, "at", 0))),
                self._globals.evaluate(Scope(home.path), item),
            )
            for item in (node.items if isinstance(node, ir.Sequence) else [node])
        ]

    def _prefix(self, own: ClassRef) -> str | None:
        decoration = self._globals.decoration_of(own.path, own.definition)
        for node in decoration.decorators if decoration else ():
            if "prefixes" in self._engine.vocabulary(own.path).of_name(last_name(node)):
                given = _paths_among(node) if isinstance(node, ir.Call) else []
                meanings = [self._globals.evaluate(Scope(own.path), each) for each in given[:1]]
                return next((item.text for each in meanings for item in each.items() if item.text), "")
        return None


def _paths_among(call: ir.Call) -> list[ir.Expression]:
    named = (value for name, value in call.keywords if _PATH_OPTION.search(name or ""))
    return [*call.arguments, *named]


def receiver_for(own: ClassRef) -> Meaning:
    return Meaning("self", code=Value(referents=(Instance(own, exact=True),)))


def bound_to(guard: Meaning, own: ClassRef) -> Meaning:
    return replace(
        guard, routines=tuple(replace(each, receiver=receiver_for(own)) for each in guard.routines)
    )
