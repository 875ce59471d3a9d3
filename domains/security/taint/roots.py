"""Start the analysis from everything in one file, whether or not anything is seen to call it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from contract.code import ir
from contract.outcome import Skip, SkipKind
from domains.security.taint import containers, entries, functions
from domains.security.taint.engine import Engine
from domains.security.taint.hits import ENTRY, Hit, Hits
from domains.security.taint.invocation import Invocation
from domains.security.taint.memo import MOST_DEPTH, TooMuchWorkError
from domains.security.taint.referents import ClassRef, FunctionRef
from domains.security.taint.statements import Interpreter
from domains.security.taint.values import Value

# Each call that is followed takes a few dozen of the interpreter's frames.
_RECURSION_LIMIT = 60 * MOST_DEPTH


class FileResult(NamedTuple):
    hits: list[Hit]
    skips: list[Skip]


def from_all_code(engine: Engine, path: str) -> FileResult:
    module = engine.program.module(path)
    run = _Run(engine, path)
    run.follow("the top level", lambda frame: _execute_each(frame, module.namespace))
    for definition in module.classes:
        own = ClassRef(path, definition)
        run.follow(
            definition.symbol, lambda frame: _execute_each(frame, frame.in_class.definition.namespace), own
        )
    registered = {hit.at for hit in run.hits.values() if hit.kind == ENTRY and hit.path == path and hit.entry}
    for function in module.functions:
        if not function.nested and function.at not in registered:
            run.follow(function.symbol, _unprompted(FunctionRef(path, function)))
    return FileResult(list(run.hits.values()), run.skips)


def from_public_functions(engine: Engine, path: str) -> FileResult:
    """Call each public function of a library with a stranger's arguments."""
    run = _Run(engine, path)
    for function in engine.program.module(path).functions:
        parts = function.symbol.split(".")
        is_public = not any(
            part.startswith(("_", "<", "#"))
            for part in parts
            if part != engine.program.language(path).constructor
        )
        if is_public and not function.nested:
            run.follow(function.symbol, _with_strangers_arguments(FunctionRef(path, function)))
    return FileResult(list(run.hits.values()), run.skips)


def _execute_each(frame: Interpreter, namespace: ir.Namespace) -> None:
    for statement in namespace.body:
        frame.is_live = True
        frame.execute([statement])


def _unprompted(function: FunctionRef) -> Callable[[Interpreter], None]:
    return lambda frame: entries.call_unprompted(frame, function, Value(referents=(function,)))


def _with_strangers_arguments(function: FunctionRef) -> Callable[[Interpreter], None]:
    def call(frame: Interpreter) -> None:
        definition = function.function
        invocation = Invocation(definition.at, [], {})
        for parameter in definition.parameters[1:] if definition.receiver else definition.parameters:
            declared = frame.engine.names.declared(function.path, parameter.annotation or ir.UNKNOWN)
            note = f"`{parameter.name}` comes from the library's caller"
            value = Value(
                frame.source(
                    "parameter", parameter.at, note, frame.engine.classes.enforced_by(declared, frame)
                )
            )
            if parameter.collects is ir.Collects.OTHER_POSITIONS:
                invocation.more = value
            elif parameter.collects is ir.Collects.OTHER_KEYWORDS:
                invocation.more_keywords = containers.sequence_of(value)
            else:
                invocation.keywords[parameter.name] = value
        callee = entries.with_receiver(frame, function, Value(referents=(function,)))
        functions.call_function(frame, function, callee, invocation)

    return call


class _Run:
    """Gathers the hits of a file's roots. A root that breaks a bound costs only its own results."""

    def __init__(self, engine: Engine, path: str) -> None:
        self._engine = engine
        self._path = path
        self.hits: Hits = {}
        self.skips: list[Skip] = []

    def follow(
        self, name: str, root: Callable[[Interpreter], None], in_class: ClassRef | None = None
    ) -> None:
        frame = self._engine.frame(self._path, in_class=in_class)
        frame.hits = self.hits
        self._engine.memo.begin_root()
        try:
            with _deep_stack():
                root(frame)
        except (TooMuchWorkError, RecursionError):
            self.skips.append(
                Skip(self._path, SkipKind.ABANDONED, f"{name} is too tangled to follow to its end")
            )
        if self._engine.memo.hit_depth_limit:
            reason = f"calls from {name} were followed only {MOST_DEPTH} deep"
            self.skips.append(Skip(self._path, SkipKind.BOUND_HIT, reason))


@contextmanager
def _deep_stack() -> Iterator[None]:
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual_limit)
