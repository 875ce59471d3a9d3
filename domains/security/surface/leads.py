"""Tell which files may declare or protect routes. The survey looks at the others only as routes lead there.

It is a question of patterns, so that after an edit it can be asked again without loading the survey. Most
edits leave the answer as it was.
"""

from __future__ import annotations

import bisect
import functools
import itertools
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from contract.code import ir
from contract.code.parts import Definition, Parts
from contract.code.program import Program, by_shape
from contract.code.questions import question
from contract.code.resolving import by_layout
from contract.scan.facts import facts_of_files
from contract.search import compile_expression
from contract.selection.roles import role_by_content
from contract.suppressions.layout import Layout
from domains.security.taint.catalog import snake_case
from domains.security.taint.entries import signature_of

FRAMEWORKS = Path(__file__).parent / "frameworks"

_STARTS_MODULE = re.compile(r"(.+)/src/main/(?:java/.*Application\.java|webapp/WEB-INF/web\.xml)$")
_CONFIGURES_MODULE = re.compile(r"(.+)/src/main/(?:resources/application\.\w+|webapp/WEB-INF/web\.xml)$")
_MANIFESTS = (
    "manage.py",
    "package.json",
    "pyproject.toml",
    "requirements.txt",
    "setup.py",
    "Pipfile",
    "go.mod",
)


class Clues(msgspec.Struct, frozen=True):
    """The patterns for one language."""

    language: str
    # Text that may register or attach something, and names by which a file can bear on all routes.
    signs: str
    settings: list[str]
    # For each protection of a whole application, the text that shows it.
    marks: dict[str, list[str]]
    # The files whose exports a framework serves, and those that it treats specially in another way.
    exporting_files: list[str]
    special_files: list[str]
    # The signatures that make a file a lead, and the files and signatures of handlers in a lead.
    signature: str
    handlers: list[tuple[str, str]]
    view_word: str
    handler_name: str

    @property
    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()


class Lead(msgspec.Struct, array_like=True, gc=False):
    """What there is to look at in a file. Definitions go by their labels."""

    is_wiring: bool = False
    signed: list[str] = []
    # The decorated definitions with a sign, each with the number of statements that are run before it.
    decorated: dict[str, int] = {}
    handlers: list[str] = []
    views: list[str] = []
    settings: list[str] = []


class _Seen(msgspec.Struct, array_like=True, gc=False):
    lead: Lead | None
    marks: dict[str, ir.Span]


@functools.cache
def covers(language: str) -> bool:
    return (FRAMEWORKS / f"{language}.toml").is_file()


@question()
def files_by_language(program: Program) -> dict[str, list[str]]:
    """Those that the survey covers."""
    files: dict[str, list[str]] = {}
    for path in sorted(program.outlines):
        files.setdefault(program.language(path).name, []).append(path)
    return {language: files[language] for language in sorted(files) if covers(language)}


@question(by_shape)
def languages_in(program: Program) -> list[str]:
    return list(files_by_language(program))


@question()
def leads_in(program: Program, clues: str) -> dict[str, Lead]:
    return {path: seen.lead for path, seen in _look_over(program, clues).items() if seen.lead}


@question()
def marks_in(program: Program, clues: str) -> dict[str, dict[str, ir.Span]]:
    return {path: seen.marks for path, seen in _look_over(program, clues).items() if seen.marks}


@question()
def _look_over(program: Program, encoded: str) -> dict[str, _Seen]:
    clues = msgspec.json.decode(encoded, type=Clues)
    paths = files_by_language(program).get(clues.language, [])

    def look(due: list[str]) -> dict[str, _Seen]:
        return {path: _look_at(program, path, clues) for path in due}

    return facts_of_files(program.target, f"leads {clues.language}", paths, look, _Seen, encoded)


def _look_at(program: Program, path: str, clues: Clues) -> _Seen:
    source, module = program.target.text(path).encode(), program.module(path)
    marks = _marks(source, clues)
    signs = sign_offsets(program, path, clues.signs)
    settings = [name for name in clues.settings if name.encode() in source]
    views = [definition for definition in module.classes if _may_be_view(definition, clues)]
    signatures = {function: signature_of(function) for function in module.functions if not function.nested}
    is_wiring = bool(signs) or any(re.search(file, path) for file in clues.exporting_files)
    if not (
        is_wiring
        or settings
        or views
        or marks
        or any(re.search(file, path) for file in clues.special_files)
        or any(map(re.compile(clues.signature).match, signatures.values()))
    ):
        return _Seen(None, marks)
    parts = program.parts(path)
    fitting = [re.compile(signature) for file, signature in clues.handlers if re.search(file, path)]
    handlers = [
        each for each, signature in signatures.items() if any(fit.match(signature) for fit in fitting)
    ]
    signed: list[Definition] = [each for each in module.classes if _has_sign(signs, each.at)]
    signed += [each for each in signatures if _is_signed(signs, parts, each)]
    decorated = {
        decoration: definition
        for definition in (parts.label_of if signs else ())
        if (decoration := parts.decoration_of(definition)) and decorates_with_sign(signs, decoration)
    }
    run = parts.actions(decorated.values()) if decorated else []
    lead = Lead(
        is_wiring,
        [parts.label_of[each] for each in signed],
        {parts.label_of[decorated[each]]: n for n, each in enumerate(run) if each in decorated},
        [parts.label_of[each] for each in handlers],
        [parts.label_of[each] for each in views],
        settings,
    )
    return _Seen(lead, marks)


def _marks(source: bytes, clues: Clues) -> dict[str, ir.Span]:
    """A protection that is commented out protects nothing."""
    if not _compiled("|".join(itertools.chain(*clues.marks.values()))).search(source):
        return {}
    # One character for each byte, so that the offsets agree.
    layout = Layout(source.decode("latin-1"), clues.language)
    marks: dict[str, ir.Span] = {}
    for mark, patterns in clues.marks.items():
        matches = (match for each in patterns for match in _compiled(each).finditer(source))
        if match := next((each for each in matches if not layout.is_in_comment(each.start())), None):
            marks[mark] = ir.span(*match.span())
    return marks


@question(is_local=True)
def sign_offsets(program: Program, path: str, pattern: str) -> list[int]:
    source = program.target.text(path).encode()
    offsets = [match.start() for match in _compiled(pattern).finditer(source)]
    is_bundle = offsets and role_by_content(source, program.target.files[path].language, path) == "minified"
    return [] if is_bundle else offsets


@question(is_local=True)
def signed_functions(program: Program, path: str, pattern: str) -> dict[str, None]:
    signs, parts = sign_offsets(program, path, pattern), program.parts(path)
    return {
        parts.label_of[each]: None
        for each in program.module(path).functions
        if _is_signed(signs, parts, each)
    }


def _is_signed(offsets: Sequence[int], parts: Parts, function: ir.Function) -> bool:
    """Its decorators do not count: a handler that they register is no wiring."""
    if not _has_sign(offsets, function.at):
        return False
    decoration, (start, end) = parts.decoration_of(function), ir.offsets(function.at)
    ends = [ir.offsets(getattr(each, "at", 0))[1] for each in (decoration.decorators if decoration else ())]
    return _has_sign(offsets, ir.span(max([start, *ends]), end))


@functools.cache
def _compiled(pattern: str) -> Any:
    return compile_expression(pattern.encode())


def _has_sign(offsets: Sequence[int], at: ir.Span, after: str = "") -> bool:
    """Whether the text there, or what comes just `after` before it, has a sign of wiring."""
    start, end = ir.offsets(at)
    return bisect.bisect_left(offsets, start - len(after)) < bisect.bisect_left(offsets, end)


def decorates_with_sign(offsets: Sequence[int], decoration: ir.Decorate) -> bool:
    return any(_has_sign(offsets, getattr(each, "at", 0), "@") for each in decoration.decorators)


@question(is_local=True)
def runs_in_browser(program: Program, path: str) -> bool:
    return program.target.text(path).startswith("use client", 1)


def application_of(program: Program, path: str) -> str:
    """The folder of the nearest manifest."""
    return _application_at(program, path.rpartition("/")[0])


@question(by_layout)
def _application_at(program: Program, folder: str) -> str:
    is_top = not folder or any(posixpath.join(folder, name) in program.target.files for name in _MANIFESTS)
    return folder if is_top or folder in _deployed_modules(program) else application_of(program, folder)


@question(by_layout)
def _deployed_modules(program: Program) -> list[str]:
    """The modules of a Java build that are applications. The others are their libraries."""
    starting, configured = (
        {found[1] for path in program.target.files if (found := pattern.match(path))}
        for pattern in (_STARTS_MODULE, _CONFIGURES_MODULE)
    )
    return sorted(starting & configured)


def _may_be_view(definition: ir.Class, clues: Clues) -> bool:
    """By the names alone, which spares working out the ancestors of every class."""
    if not definition.bases:
        return False
    names = [definition.name, *map(last_name, definition.bases)]
    return any(map(re.compile(clues.view_word, re.VERBOSE).search, map(snake_case, names))) or any(
        map(re.compile(clues.handler_name).fullmatch, definition.namespace.bindings)
    )


def last_name(node: ir.Expression) -> str:
    while isinstance(node, ir.Call):
        node = node.callee
    return node.name if isinstance(node, ir.Name | ir.Member) else ""
