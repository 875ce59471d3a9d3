"""Run only the code that wires an application together, and note what it registers and attaches."""

from __future__ import annotations

import bisect
import functools
import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from contract.code import ir
from contract.code.language import Language
from contract.code.program import Program
from contract.outcome import Skip
from contract.selection.roles import role_by_content
from domains.security.surface.checks import Site
from domains.security.surface.leads import Clues, last_name, leads_in, runs_in_browser
from domains.security.surface.vocabulary import Vocabulary
from domains.security.taint import roots
from domains.security.taint.catalog import Api, expand
from domains.security.taint.engine import Engine
from domains.security.taint.models import Models, shipped_files
from domains.security.taint.project import Project
from domains.security.taint.referents import ClassRef, FunctionRef, Registrar
from domains.security.taint.schema import Entry
from domains.security.taint.statements import Interpreter
from domains.security.taint.summaries import Context, Summary
from domains.security.taint.values import NO_CONSTANT, Value, with_field

_MADE = "%made"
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


def makings_of(value: Value) -> list[Making]:
    made = value.field(_MADE)
    return [each for each in made.referents if isinstance(each, Making)] if made else []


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

    def _watched_call(self, node: ir.Call) -> Value:
        self.engine.running.append((self, node))
        try:
            result = Interpreter.evaluations[ir.Call](self, node)
        finally:
            self.engine.running.pop()
        # A call that seems never to return, as one that starts a loop does, must hide no routes.
        self.is_live = True
        self.engine.note_call(self, node, result)
        is_code = any(isinstance(referent, FunctionRef) for referent in result.referents)
        # A router keeps the mark of the call that made it, through the factories that return it.
        is_passed_on = making_of(result) and not is_code and not self.engine.attaches(self.path, node.callee)
        if result.constant is not NO_CONSTANT or is_passed_on or (self.function and not result.referents):
            return result
        return with_field(result, _MADE, Making(self, node).value)

    def _watched_decoration(self, node: ir.Decorate) -> None:
        if not any(self.engine.has_sign(self.path, getattr(each, "at", 0), "@") for each in node.decorators):
            return
        self.engine.running.append((self, node))
        try:
            Interpreter.executions[ir.Decorate](self, node)
        finally:
            self.engine.running.pop()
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

    def __init__(self, program: Program, models: Models, vocabularies: dict[str, Vocabulary]) -> None:
        super().__init__(program, models)
        self.vocabularies = vocabularies
        self.observer = self._note_registration
        self.running: list[tuple[Interpreter, ir.Call | ir.Decorate]] = []
        self.registrations: list[Registration] = []
        self.attachments: list[Attachment] = []
        # The calls that would have registered a handler, had one been found among their arguments.
        self.idle_calls: dict[int, tuple[Registrar, Interpreter, ir.Call]] = {}
        # The calls that are named after a method of HTTP, whether or not the models know them.
        self.verb_calls: dict[ir.Call, Interpreter] = {}
        # The methods that a call further along a chain limits a registration to.
        self.method_lists: dict[ir.Expression, list[ir.Expression]] = {}
        # The calls that may put a whole router inside middleware, the innermost first.
        self.wrappings: dict[ir.Call, Interpreter] = {}
        self.skips: list[Skip] = []
        # The text of the leads: the files that may declare or protect routes.
        self.sources: dict[str, bytes] = {}
        self.clues: dict[str, Clues] = {}
        self._covered: set[str] = set()
        self._followed: set[ir.Function] = set()
        self._signs: dict[str, list[int]] = {}
        self._depth = 0
        self._file: Interpreter | None = None

    def vocabulary(self, path: str) -> Vocabulary:
        return self.vocabularies[self.unit(path)[1].name]

    def frame(
        self,
        path: str,
        function: ir.Function | None = None,
        in_class: ClassRef | None = None,
        is_lookup: bool = False,
    ) -> Interpreter:
        return _Watcher(self, path, function, in_class, is_lookup)

    def summary(
        self, function: FunctionRef, context: Context, under: int, ambient: tuple[str, ...] = ()
    ) -> Summary | None:
        if function.path not in self._covered:
            return None
        is_wiring = self.has_sign(function.path, function.function.at) and (
            self.running or function.function not in self._followed
        )
        if not is_wiring and (not self.running or self._depth >= _MOST_DEPTH):
            return None
        self._followed.add(function.function)
        outer, self._depth = self._depth, 0 if is_wiring else self._depth + 1
        try:
            return super().summary(function, context, under, ambient)
        finally:
            self._depth = outer

    def run(self, paths: list[str]) -> None:
        """Run each top level and function whose text has a sign of wiring."""
        self._covered = set(paths)
        leads: set[str] = set()
        signs = {}
        for language in sorted({self.program.language(path) for path in paths}, key=lambda each: each.name):
            signs[language] = _signs(language, self.vocabularies[language.name], self.project)
            clues = self.clues[language.name] = self._clues(language, signs[language])
            leads.update(leads_in(self.program, language.name, *clues))
        for path in paths:
            if path in leads or self._is_lead_by_name(path):
                source = self.sources[path] = self.program.target.text(path).encode()
                is_bundle = (
                    role_by_content(source, self.program.target.files[path].language, path) == "minified"
                )
                found = () if is_bundle else signs[self.program.language(path)].finditer(source)
                self._signs[path] = [match.start() for match in found]
        for path in self.sources:
            files = [each.file for each in self.catalog(self.program.language(path)).export_conventions]
            if self._signs[path] or any(file and file.search(path) for file in files):
                self._file = self.frame(path, is_lookup=True)
                self.skips += roots.from_all_code(self, path, functools.partial(self.has_sign, path)).skips

    def _clues(self, language: Language, signs: re.Pattern[bytes]) -> Clues:
        vocabulary = self.vocabularies[language.name]
        signatures = [
            f"(?:{convention.signature.pattern if convention.signature else ''})"
            for convention in self.catalog(language).conventions
            if convention.certain
            and not (convention.bases or convention.file or convention.takes)
            and "no-route" not in vocabulary.of_name(f"%style.{convention.style}")
            and (
                not convention.imports
                or any(self.project.imports(name, language) for name in convention.imports)
            )
        ]
        return Clues(
            "|".join([signs.pattern.decode(), *vocabulary.settings]),
            "|".join(signatures) or "(?!)",
            vocabulary.pattern_of("view"),
            "|".join(map(re.escape, vocabulary.methods)),
        )

    def _is_lead_by_name(self, path: str) -> bool:
        language = self.program.language(path)
        catalog = self.catalog(language)
        files = [each.file for each in catalog.conventions] + [
            each.file for each in catalog.export_conventions
        ]
        files += [hook.file for hook in self.vocabularies[language.name].hooks]
        return any(file and file.search(path) for file in files)

    def source_of(self, function: FunctionRef) -> bytes:
        return (
            self.program.text_of(function.path, function.function) if function.path in self._covered else b""
        )

    def runs_in_browser(self, path: str) -> bool:
        return path in self._covered and runs_in_browser(self.program, path)

    def has_sign(self, path: str, at: ir.Span, after: str = "") -> bool:
        """Whether the text there, or what comes just `after` before it, has a sign of wiring."""
        signs = self._signs.get(path, [])
        start, end = ir.offsets(at)
        return bisect.bisect_left(signs, start - len(after)) < bisect.bisect_left(signs, end)

    def note_call(self, frame: Interpreter, node: ir.Call, result: Value) -> None:
        if frame.is_lookup or frame.path not in self._covered:
            return
        for referent in result.referents:
            if isinstance(referent, Registrar):
                self.idle_calls.setdefault(id(referent), (referent, frame, node))
        if "limits-methods" in self.vocabulary(frame.path).of_name(last_name(node)) and isinstance(
            node.callee, ir.Member
        ):
            self.method_lists[node.callee.owner] = node.arguments
        if (
            frame.language.is_typed
            and len(node.arguments) == 1
            and frame.function
            and self.has_sign(frame.path, frame.function.at)
        ):
            self.wrappings[node] = frame
        if len(node.arguments) > 1 and last_name(node) in self.vocabulary(frame.path).methods:
            self.verb_calls[node] = frame
        self.note_attachment(Attachment(frame, node.callee, node.arguments, node.keywords, node.at))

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


def _is_in_use(row: Entry, name: str, language: Language, project: Project) -> bool:
    """Whether the project imports a library that a row for registering handlers needs."""
    if not all(project.imports(each.imports, language) for each in row.when if each.imports):
        return False
    return (
        not language.explicit_receiver or name[0] == "*" or project.imports(name.partition(".")[0], language)
    )


def _signs(language: Language, vocabulary: Vocabulary, project: Project) -> re.Pattern[bytes]:
    """Text that may register or attach something. A call such as `get` counts only if it is given a path."""
    rows = [row for file in shipped_files(language) for row in file.entries]
    names = {
        name.rpartition(".")[2].removesuffix("()")
        for row in rows
        if "no-route" not in vocabulary.of_name(f"%style.{row.style}")
        for written in row.names
        for name in expand(written)
        if _is_in_use(row, name, language, project)
    }.union(
        vocabulary.listed("attaches"),
        vocabulary.listed("protects-application"),
        vocabulary.listed("branches"),
        vocabulary.listed("makes-router"),
    )
    aliases = {old: new for file in shipped_files(language) for old, new in file.aliases.items()}
    names |= {
        old.rpartition(".")[2]
        for written, new in aliases.items()
        if new.rpartition(".")[2] in names
        for old in expand(written)
    }
    verbs = "|".join(sorted(names & vocabulary.methods.keys())) or "(?!)"
    others = "|".join(sorted(map(re.escape, names - vocabulary.methods.keys())))
    path = r"""\(\s*(?:[rf]?["'`](?:[/*]|\$?\{|["'],)|[A-Z_]+\b[\w.]*,)"""
    exported = "" if language.explicit_receiver else r"|export\s+default\s*\{|onRequest|use server"
    return re.compile(
        rf"@[\w.]*\b(?:{verbs}|{others})\b|\b(?:{verbs}){path}|\b(?:{others})[(<]{exported}".encode()
    )
