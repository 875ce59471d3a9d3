"""Read what stands before a Java application's routes: chains of access rules, and filters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from contract.code import ir
from contract.code.terms import terms_in
from domains.security.surface import descriptors
from domains.security.surface.checks import Form, Guard, Site
from domains.security.surface.leads import last_name
from domains.security.surface.matchers import Matcher
from domains.security.surface.routers import Stage, is_under
from domains.security.surface.walk.globals import Globals
from domains.security.surface.walk.meanings import UNKNOWN, Meaning, Scope
from domains.security.taint.referents import ClassRef, FunctionRef
from domains.security.taint.values import Value

Limited: TypeAlias = tuple[Stage, list[Matcher]]

_INNER_WILDCARD = re.compile(r"/\*(?=/)")
_EVERYTHING = [Matcher("/**")]


class Chain(NamedTuple):
    """The first of the `rules` that covers a request decides, and each of the `stages` that does runs."""

    rules: list[Limited]
    stages: list[Limited]


def chains_in(known: Globals, path: str) -> list[Chain]:
    """A function sets up each chain. Those that are limited to some paths come first, as they must."""
    functions = [each for each in known.engine.unit(path)[0].functions if not each.nested]
    readers = [_Reader(known, FunctionRef(path, function)) for function in functions]
    return [reader.chain() for reader in sorted(readers, key=lambda each: not each.calls_of("limits-rules"))]


class _Reader:
    def __init__(self, known: Globals, function: FunctionRef) -> None:
        self._globals = known
        self._function = function
        self._path = function.path
        self._vocabulary = known.engine.vocabulary(function.path)
        self._functions: list[ir.Function] = []
        calls = self._calls_in(function.function, self._functions)
        self._calls = sorted(calls, key=lambda call: ir.offsets(call.at)[1])

    def _calls_in(self, function: ir.Function, seen: list[ir.Function]) -> Iterator[ir.Call]:
        """With those of its lambdas, and of the file's helpers that it calls."""
        functions = self._globals.engine.unit(self._path)[0].functions
        seen.append(function)
        for term in terms_in(function.body, self._path, function):
            if isinstance(term.node, ir.Closure):
                yield from self._calls_in(functions[term.node.function], seen)
            elif isinstance(term.node, ir.Call):
                yield term.node
                for helper in functions:
                    if helper.name == last_name(term.node) and helper not in seen:
                        yield from self._calls_in(helper, seen)

    def calls_of(self, sort: str) -> list[ir.Call]:
        return [call for call in self._calls if sort in self._vocabulary.of_name(last_name(call))]

    def chain(self) -> Chain:
        limits = [self._matchers(call) for call in self.calls_of("limits-rules")]
        scope = limits[0] if limits else _EVERYTHING
        if not scope or not self.calls_of("opens-rules"):
            return Chain([], [])
        rules = [(stage, _within(matchers, scope)) for stage, matchers in self._rules()]
        return Chain([rule for rule in rules if rule[1]], list(self._forgery_checks(scope)))

    def _rules(self) -> Iterator[Limited]:
        """Each call that matches requests is followed by what they need."""
        pickers = self.calls_of("matches-requests")
        for call in self._calls:
            picker = call.callee.owner if isinstance(call.callee, ir.Member) else None
            if not isinstance(picker, ir.Call) or picker not in pickers:
                continue
            name, matchers = last_name(call), self._matchers(picker)
            site = Site(self._path, ir.span(ir.offsets(picker.at)[1], ir.offsets(call.at)[1]))
            # To open everything below a path is no word on whether each route there should be open.
            is_sweeping = "public" in self._vocabulary.of_name(name) and any(
                "*" in each.path and not each.method for each in matchers
            )
            guard = Meaning(
                f"%stateless.{name}" if self._has_sign("stateless") else name, arguments=self._given(call)
            )
            yield Stage(Guard(Form.PROJECT, name, site), UNKNOWN if is_sweeping else guard), matchers

    def _forgery_checks(self, scope: list[Matcher]) -> Iterator[Limited]:
        """The check is on unless the chain turns it off."""
        if self._has_sign("settings"):
            return
        yield Stage(Guard(Form.PROJECT, "csrf", Site(self._path, self._function.function.at)), UNKNOWN), scope
        for call in self.calls_of("csrf-exempt"):
            assert isinstance(call.callee, ir.Member | ir.Name)
            end = ir.offsets(call.at)[1]
            start = ir.offsets(call.callee.at)[1] - len(call.callee.name)
            credit = Guard(Form.PROJECT, last_name(call), Site(self._path, ir.span(start, end)))
            if matchers := self._matchers(call):
                yield Stage(credit, Meaning(credit.name)), matchers

    def _has_sign(self, mark: str) -> bool:
        source = b"\n".join(
            self._globals.engine.source_of(FunctionRef(self._path, each)) for each in self._functions
        )
        return any(re.search(each.encode(), source) for each in self._vocabulary.signs.get(mark, ()))

    def _given(self, call: ir.Call) -> tuple[Meaning, ...]:
        values = (self._globals.evaluate(Scope(self._path), node) for node in call.arguments)
        return tuple(item for value in values for item in value.items())

    def _matchers(self, call: ir.Call) -> list[Matcher]:
        """Empty where the paths are out of sight. A path may be given inside a matcher of the library's."""
        given = self._given(call)
        if any(value.arguments for value in given):
            return [matcher for value in given for matcher in self._matchers_in(value.arguments or (value,))]
        return self._matchers_in(given)

    def _matchers_in(self, given: tuple[Meaning, ...]) -> list[Matcher]:
        named = [each.text or each.name.rpartition(".")[2] for each in given]
        methods = [self._vocabulary.methods[name] for name in named if name in self._vocabulary.methods]
        paths = [each.text for each in given if each.text and each.text.startswith("/")]
        if len(methods) == len(given):
            paths = ["/**"]
        return [Matcher(_INNER_WILDCARD.sub("/{}", path), "".join(methods[:1]), exact=True) for path in paths]


def _within(matchers: list[Matcher], scope: list[Matcher]) -> list[Matcher]:
    """Of each pair that overlaps, the narrower."""
    return [
        matcher if is_under(matcher.path, limit.path) else limit._replace(method=matcher.method)
        for matcher in matchers
        for limit in scope
        if is_under(matcher.path, limit.path) or is_under(limit.path, matcher.path)
    ]


def filters_in(known: Globals, path: str) -> Iterator[Limited]:
    of_name = known.engine.vocabulary(path).of_name
    for definition in known.engine.unit(path)[0].classes:
        own = ClassRef(path, definition)
        sorts = {sort for base in known.library_bases(own) for sort in of_name(base)}
        if "filter" not in sorts:
            continue
        decoration = known.decoration_of(path, definition)
        annotations = (
            [node for node in decoration.decorators if isinstance(node, ir.Call)] if decoration else []
        )
        enlisting = [node for node in annotations if "enlists" in of_name(last_name(node))]
        given = [value for node in enlisting for value in (*node.arguments, *dict(node.keywords).values())]
        texts = [item.text for node in given for item in known.evaluate(Scope(path), node).items()]
        texts += (mapped := descriptors.paths_of(known.engine.program, own))
        # Any other annotation may bind a filter to the routes that bear it too.
        is_bound = "enlists" in sorts and any(
            not of_name(last_name(node)) & {"enlists", "inert-annotation"} for node in annotations
        )
        is_general = (enlisting or mapped or "enlists" in sorts) and not is_bound
        credit = Guard(
            Form.PROJECT if is_general else Form.FILTER, definition.name, Site(path, definition.at)
        )
        stage = Stage(credit, Meaning(code=Value(referents=(own,))))
        yield stage, [Matcher(text) for text in texts if text and text.startswith("/")]
