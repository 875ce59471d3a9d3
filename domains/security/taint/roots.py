"""Start the analysis from everything in one file, whether or not anything is seen to call it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from contract.code import ir
from contract.code.program import file_of
from contract.outcome import Skip, SkipKind
from domains.security.taint import entries
from domains.security.taint.engine import Engine
from domains.security.taint.exports import Surface
from domains.security.taint.hits import ENTRY, Hit, Hits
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
    return from_code(engine, path, module.namespace.body, module.classes, module.functions)


def from_code(
    engine: Engine,
    path: str,
    top_level: list[ir.Statement],
    classes: list[ir.Class],
    functions: list[ir.Function],
) -> FileResult:
    run = _Run(engine, path)
    run.follow("the top level", _each_statement(top_level))
    for definition in classes:
        run.follow(definition.symbol, _each_statement(definition.namespace.body), ClassRef(path, definition))
    run.follow("its exports", entries.enter_exports)
    registered = {hit.at for hit in run.hits.values() if hit.kind == ENTRY and hit.path == path and hit.entry}
    for function in functions:
        if not function.nested and function.at not in registered:
            run.follow(function.symbol, _unprompted(FunctionRef(path, function)))
    return FileResult(list(run.hits.values()), run.skips)


def from_public_functions(engine: Engine, path: str) -> FileResult:
    """Call each function that a library's module offers with a stranger's arguments."""
    run = _Run(engine, path)
    surface = Surface()
    run.follow("its exports", surface.offer_module)
    while surface.pending:
        run.follow(surface.next_name, surface.call_next)
    return FileResult(list(run.hits.values()), run.skips)


def _each_statement(body: list[ir.Statement]) -> Callable[[Interpreter], None]:
    def execute(frame: Interpreter) -> None:
        for statement in body:
            frame.is_live = True
            frame.is_declarative = frame.in_class is not None or _decorates_class(frame, statement)
            frame.execute([statement])

    return execute


def _decorates_class(frame: Interpreter, statement: ir.Statement) -> bool:
    """A class that a project's own decorator registers is known as a view by its bases."""
    subject = frame.evaluate(statement.subject) if isinstance(statement, ir.Decorate) else None
    return subject is not None and any(isinstance(referent, ClassRef) for referent in subject.referents)


def _unprompted(function: FunctionRef) -> Callable[[Interpreter], None]:
    return lambda frame: entries.call_unprompted(frame, function, Value(referents=(function,)))


class _Run:
    """Gathers the hits of a file's roots. A root that breaks a bound costs only its own results."""

    def __init__(self, engine: Engine, path: str) -> None:
        self._engine = engine
        self._path = path
        self._file = file_of(path)
        self.hits: Hits = {}
        self.skips: list[Skip] = []

    def follow(
        self, name: str, root: Callable[[Interpreter], None], in_class: ClassRef | None = None
    ) -> None:
        frame = self._engine.frame(self._path, in_class=in_class)
        frame.hits = self.hits
        self._engine.memo.begin_root()
        try:
            with deep_stack():
                root(frame)
        except (TooMuchWorkError, RecursionError):
            self.skips.append(
                Skip(self._file, SkipKind.ABANDONED, f"{name} is too tangled to follow to its end")
            )
        if self._engine.memo.hit_depth_limit:
            reason = f"calls from {name} were followed only {MOST_DEPTH} deep"
            self.skips.append(Skip(self._file, SkipKind.ABANDONED, reason))


@contextmanager
def deep_stack() -> Iterator[None]:
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual_limit)
