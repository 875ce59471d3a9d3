"""Run only the code that wires an application together, and note what it registers and attaches."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Hashable, Iterator
from typing import Any, ClassVar, NamedTuple

from contract.code import ir
from contract.code.language import language_named
from contract.code.program import Program
from contract.outcome import Skip
from domains.security.surface.checks import Site
from domains.security.surface.clues import clues_for
from domains.security.surface.leads import (
    Clues,
    Lead,
    covers,
    decorates_with_sign,
    languages_in,
    last_name,
    leads_in,
    runs_in_browser,
    sign_offsets,
    signed_functions,
)
from domains.security.surface.vocabulary import Vocabulary
from domains.security.taint import roots
from domains.security.taint.catalog import Api
from domains.security.taint.contexts import Context
from domains.security.taint.engine import Engine
from domains.security.taint.invocation import Invocation
from domains.security.taint.models import Models
from domains.security.taint.referents import ClassRef, FunctionRef, Registrar
from domains.security.taint.statements import Interpreter
from domains.security.taint.summaries import Summary
from domains.security.taint.values import NO_CONSTANT, UNKNOWN, Value, with_field

_MADE = "%made"
_SERVES = "%serves"
# Wiring goes through a few factories. What lies deeper is the application's own work.
_MOST_DEPTH = 3


class Making(Api):
    """A call that was run. As a field of its result, it tells one router, or one guard, from another."""

    __slots__ = ("frame", "node")

    def __init__(self, frame: Interpreter, node: ir.Call) -> None:
        super().__init__("")
        self.frame = frame
        self.node = node

    @property
    def site(self) -> Site:
        return Site(self.frame.path, self.node.at)


def makings_of(value: Value, field: str = _MADE) -> list[Making]:
    made = value.field(field)
    return [each for each in made.referents if isinstance(each, Making)] if made else []


def routers_inside(value: Value) -> list[Making]:
    """The calls that made the routers to which a piece of middleware leads."""
    return makings_of(value, _SERVES)


def making_of(value: Value) -> Making | None:
    return next(iter(makings_of(value)), None)


class Registration(NamedTuple):
    """`call` names the route, if a call does. `decoration` is there if the handler was decorated with it."""

    registrar: Registrar
    handler: Value
    frame: Interpreter
    call: ir.Call | None
    decoration: ir.Decorate | None


class Attachment(NamedTuple):
    """A call or a decorator that may add a guard or another router to a router."""

    frame: Interpreter
    callee: ir.Expression
    arguments: list[ir.Expression]
    keywords: list[tuple[str | None, ir.Expression]]
    at: ir.Span


class _Watcher(Interpreter):
    engine: Wiring
    # How many functions with no sign of wiring lead here. A look-up is the same wherever it is needed.
    depth = 0

    def _watched_call(self, node: ir.Call) -> Value:
        with self.engine.run_of(self, node):
            result = Interpreter.evaluations[ir.Call](self, node)
        # A call that seems never to return, as one that starts a loop does, must hide no routes.
        self.is_live = True
        self.engine.note_call(self, node, result)
        result = self._marked(node, result)
        return self._with_routers(node, result) if self.language.is_typed and not self.is_lookup else result

    def _marked(self, node: ir.Call, result: Value) -> Value:
        is_code = any(isinstance(referent, FunctionRef) for referent in result.referents)
        # A router keeps the mark of the call that made it, through the factories that return it.
        is_passed_on = making_of(result) and not is_code and not self.engine.attaches(self.path, node.callee)
        if result.constant is not NO_CONSTANT or is_passed_on or (self.function and not result.referents):
            return result
        return with_field(result, _MADE, Making(self, node).value)

    def _with_routers(self, node: ir.Call, result: Value) -> Value:
        """A branch is handed to the closure that fills it, and middleware remembers the router inside it."""
        if "branches" in self.engine.vocabulary(self.path).of_name(last_name(node)):
            for closure in self.engine.fillers(self, node.arguments):
                with self.engine.run_of(self, node):
                    self.call(self.evaluate(closure), Invocation(node.at, [result]))
                self.is_live = True
            return result
        inside = next(filter(None, map(self._router_in, node.arguments)), None)
        if inside and result.referents and not self.engine.is_router(self.path, result):
            result = with_field(result, _SERVES, inside)
            self.engine.wrappings[node] = self, routers_inside(result)
        self.engine.results[node] = result
        return result

    def _router_in(self, node: ir.Expression) -> Value | None:
        if isinstance(node, ir.Name | ir.Member):
            value = self.evaluate(node)
        else:
            value = self.engine.results.get(node, UNKNOWN) if isinstance(node, ir.Call) else UNKNOWN
        return value.field(_SERVES) or (
            value.field(_MADE) if self.engine.is_router(self.path, value) else None
        )

    def _watched_decoration(self, node: ir.Decorate) -> None:
        if not self.engine.is_signed_decoration(self.path, node):
            return
        with self.engine.run_of(self, node):
            Interpreter.executions[ir.Decorate](self, node)
        for decorator in node.decorators:
            callee = decorator.callee if isinstance(decorator, ir.Call) else decorator
            self.engine.note_attachment(Attachment(self, callee, [node.subject], [], node.at))

    evaluations: ClassVar[dict[type, Callable[[Any, Any], Value]]] = {
        **Interpreter.evaluations,
        ir.Call: _watched_call,
    }
    executions: ClassVar[dict[type, Callable[[Any, Any], object]]] = {
        **Interpreter.executions,
        ir.Call: _watched_call,
        ir.Decorate: _watched_decoration,
    }


class Wiring(Engine):
    """The taint engine, kept out of handlers. The rest of the surface resolves names through it."""

    def __init__(self, program: Program, models: Models, vocabulary_of: Callable[[str], Vocabulary]) -> None:
        super().__init__(program, models)
        self._vocabulary_of = vocabulary_of
        self.vocabulary = functools.cache(lambda path: vocabulary_of(program.language(path).name))
        self.clues = program.target.recorder.remembering(self._clues)
        self.observer = self._note_registration
        self.running: list[tuple[_Watcher, ir.Call | ir.Decorate]] = []
        self.registrations: list[Registration] = []
        self.attachments: list[Attachment] = []
        # The calls that would have registered a handler, had one been found among their arguments.
        self.idle_calls: dict[int, tuple[Registrar, Interpreter, ir.Call]] = {}
        # The calls that are named after a method of HTTP, whether or not the models know them.
        self.verb_calls: dict[ir.Call, Interpreter] = {}
        # The methods that a call limits a chain to, under that call and the one before it.
        self.method_lists: dict[ir.Expression, list[ir.Expression]] = {}
        # The calls that may put whole routers inside middleware, the innermost first.
        self.wrappings: dict[ir.Call, tuple[Interpreter, list[Making]]] = {}
        self.results: dict[ir.Call, Value] = {}
        self.skips: list[Skip] = []
        self.leads: dict[str, Lead] = {}
        self._followed: set[ir.Function] = set()
        self._depth = 0
        # How many of the running calls were under way when the innermost function began.
        self._calls_outside = 0
        self._file: Interpreter | None = None

    @contextlib.contextmanager
    def run_of(self, frame: _Watcher, node: ir.Call | ir.Decorate) -> Iterator[None]:
        self.running.append((frame, node))
        try:
            yield
        finally:
            self.running.pop()

    def frame(
        self,
        path: str,
        function: ir.Function | None = None,
        in_class: ClassRef | None = None,
        is_lookup: bool = False,
    ) -> Interpreter:
        frame = _Watcher(self, path, function, in_class, is_lookup)
        frame.depth = self._depth if function else 0
        return frame

    def _call_key(self, function: FunctionRef, context: Context, ambient: tuple[str, ...]) -> Hashable:
        return function.function, context, ambient, self._depth

    def summary(
        self, function: FunctionRef, context: Context, under: int, ambient: tuple[str, ...] = ()
    ) -> Summary | None:
        if not self._is_covered(function.path):
            return None
        is_wiring = self._is_signed(function.path, function.function) and (
            self.running or function.function not in self._followed
        )
        # A closure that nothing here calls, such as a guard's wrapper, runs only for a request.
        is_called = len(self.running) > self._calls_outside
        depth = self.running[-1][0].depth if is_called else _MOST_DEPTH
        if not is_wiring and depth >= _MOST_DEPTH:
            return None
        self._followed.add(function.function)
        hands_down = (is_wiring or function.function.nested) and self.unit(function.path)[1].is_typed
        if hands_down and not any(frame.function is function.function for frame, _ in self.running):
            # A router carries no taint, and must be known however many functions hand it down.
            under = 0
        outer = self._depth, self._calls_outside
        self._depth, self._calls_outside = 0 if is_wiring else depth + 1, len(self.running)
        try:
            return super().summary(function, context, under, ambient)
        finally:
            self._depth, self._calls_outside = outer

    def run(self) -> None:
        """Run each top level and function whose text has a sign of wiring."""
        found = [leads_in(self.program, self.clues(language).encoded) for language in self.languages()]
        self.leads = dict(sorted((path, lead) for leads in found for path, lead in leads.items()))
        for path, lead in self.leads.items():
            if lead.is_wiring:
                parts = self.program.parts(path)
                signed = [parts.definition(label) for label in lead.signed]
                self._file = self.frame(path, is_lookup=True)
                self.skips += roots.from_code(
                    self,
                    path,
                    parts.actions(map(parts.definition, lead.decorated)),
                    [each for each in signed if isinstance(each, ir.Class)],
                    [each for each in signed if isinstance(each, ir.Function)],
                ).skips

    def languages(self) -> list[str]:
        return languages_in(self.program)

    def _clues(self, name: str) -> Clues:
        language = language_named(name)
        assert language is not None
        return clues_for(language, self.catalog(language), self._vocabulary_of(name), self.project)

    def _is_covered(self, path: str) -> bool:
        return path in self.program.outlines and covers(self.program.language(path).name)

    def source_of(self, function: FunctionRef) -> bytes:
        is_covered = self._is_covered(function.path)
        return self.program.text_of(function.path, function.function) if is_covered else b""

    def runs_in_browser(self, path: str) -> bool:
        return self._is_covered(path) and runs_in_browser(self.program, path)

    def _signs(self, path: str) -> str:
        return self.clues(self.program.language(path).name).signs

    def _is_signed(self, path: str, function: ir.Function) -> bool:
        return self.program.parts(path).label_of[function] in signed_functions(
            self.program, path, self._signs(path)
        )

    def is_signed_decoration(self, path: str, decoration: ir.Decorate) -> bool:
        """The part that holds the decorators has been read, and they are what decides it."""
        if not self._is_covered(path):
            return False
        pattern = self._signs(path)
        with self.program.target.recorder.looking_away():
            return decorates_with_sign(sign_offsets(self.program, path, pattern), decoration)

    def note_call(self, frame: Interpreter, node: ir.Call, result: Value) -> None:
        if frame.is_lookup or not self._is_covered(frame.path):
            return
        for referent in result.referents:
            if isinstance(referent, Registrar):
                self.idle_calls.setdefault(id(referent), (referent, frame, node))
        if "limits-methods" in self.vocabulary(frame.path).of_name(last_name(node)) and isinstance(
            node.callee, ir.Member
        ):
            self.method_lists[node.callee.owner] = self.method_lists[node] = node.arguments
        if len(node.arguments) > 1 and last_name(node) in self.vocabulary(frame.path).methods:
            self.verb_calls[node] = frame
        self.note_attachment(Attachment(frame, node.callee, node.arguments, node.keywords, node.at))

    def is_router(self, path: str, value: Value) -> bool:
        of_name = self.vocabulary(path).of_name
        return any(isinstance(each, Api) and "router" in of_name(each.name) for each in value.referents)

    def fillers(self, frame: Interpreter, arguments: list[ir.Expression]) -> list[ir.Closure]:
        """The closures that take a router to add routes to. Any others are middleware."""
        return [
            node
            for node in arguments
            if isinstance(node, ir.Closure)
            for parameter in frame.module.functions[node.function].parameters[:1]
            if parameter.annotation
            and self.is_router(frame.path, self.names.declared(frame.path, parameter.annotation))
        ]

    def attaches(self, path: str, callee: ir.Expression) -> bool:
        return bool(
            self.vocabulary(path).of_name(last_name(callee))
            & {"attaches", "protects-application", "branches"}
        )

    def note_attachment(self, attachment: Attachment) -> None:
        if self.attaches(attachment.frame.path, attachment.callee):
            self.attachments.append(attachment)

    def _note_registration(self, registrar: Registrar, handler: Value) -> None:
        assert self._file is not None
        frame, node = self.running[-1] if self.running else (self._file, None)
        made = self.idle_calls.get(id(registrar))
        call = made[2] if made else node if isinstance(node, ir.Call) else None
        decoration = node if isinstance(node, ir.Decorate) else None
        self.registrations.append(Registration(registrar, handler, frame, call, decoration))
