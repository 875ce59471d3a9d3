"""A project's code as one program: which files are in it, their IR, and what their imports mean."""

from __future__ import annotations

import os
import posixpath
import re
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from contract.code import ir
from contract.code.language import Language, Resolver, language_named
from contract.code.parts import Parts
from contract.code.questions import Ground, question
from contract.code.resolving import RecordedResolver
from contract.errors import UnreadableFileError
from contract.lines import merge_conflict
from contract.outcome import Skip, SkipKind
from contract.scan.cache import content_digest
from contract.scan.facts import facts_of_files, file_versions
from contract.scan.sealing import seal, unseal
from contract.target import Target

# Frames of the interpreter that a lowering may use. Real code nests a tenth as deep.
_LOWERING_DEPTH = 1500
_STORED_DEPTH = 800
# The script inside a page is a module of its own, named by the page's path and this.
_EMBEDDED = "\0script"


class _Outlined(msgspec.Struct, array_like=True, gc=False):
    outline: ir.Outline
    embedded: ir.Outline | None


class _Lowered(msgspec.Struct, array_like=True):
    """A file as it is cached. Its modules, which hold its literals, are sealed."""

    outlined: _Outlined
    module: bytes
    embedded: bytes


class MethodHome(NamedTuple):
    path: str
    class_index: int


_LOWERED = msgspec.msgpack.Decoder(_Lowered)
_MODULE = msgspec.msgpack.Decoder(ir.Module)


def file_of(module: str) -> str:
    return module.removesuffix(_EMBEDDED)


class Program:
    """`outlines` has each file's own module, and `embedded` the scripts inside pages.

    Only what is learnt through its methods is recorded, so work that is recalled must not use those two.
    """

    def __init__(self, target: Target) -> None:
        self.target = target
        self.outlines: dict[str, ir.Outline] = {}
        self.embedded: dict[str, ir.Outline] = {}
        self.skips: list[Skip] = []
        self.answers: dict[tuple[str, ...], Any] = {}
        self._parts: dict[str, Parts] = {}
        self._lowered: dict[str, _Lowered] = {}
        self._modules: dict[str, ir.Module] = {}
        self._resolvers: dict[str, Resolver] = {}

    def has(self, path: str) -> bool:
        return _has(self, path)

    def outline(self, path: str) -> ir.Outline:
        self.note(path)
        return self.outlines.get(path) or self.embedded[path]

    def language(self, path: str) -> Language:
        language = language_named(self.target.files[file_of(path)].language)
        if language and language.embeds and path in self.embedded:
            language = language_named(language.embeds.language)
        assert language is not None
        return language

    def note(self, path: str) -> None:
        """Record that the work in hand depends on a module."""
        self.target.recorder.note(path.removesuffix(_EMBEDDED))

    def note_all(self, pattern: str) -> None:
        """Record that it depends on which files have such a path, and on what they hold."""
        _versions_matching(self, pattern)

    def module(self, path: str) -> ir.Module:
        self.note(path)
        return self._decoded(path)

    def module_in_parts(self, path: str) -> ir.Module:
        """The same module, of which the work in hand depends only on the parts that it goes on to use.

        A function's body is to be had from `body_of`.
        """
        if not self.target.cache.folder or path in self.embedded:
            return self.module(path)
        parts = self._parts.get(path) or self.parts(path)
        self.target.recorder.current.reads.add(parts.head)
        return parts.watched

    def body_of(self, path: str, function: ir.Function) -> list[ir.Statement]:
        return self.parts(path).body_of(function) if self.target.cache.folder else function.body

    def text_of(self, path: str, definition: ir.Function | ir.Class) -> bytes:
        return self.parts(path).text_of(definition)

    def decoration_of(self, path: str, definition: ir.Function | ir.Class) -> ir.Decorate | None:
        return self.parts(path).decoration_of(definition)

    def parts(self, path: str) -> Parts:
        if path in self.embedded:
            self.note(path)
        if path not in self._parts:
            with self.target.recorder.looking_away():
                self._parts[path] = Parts(
                    self.target, file_of(path), self._decoded(path), _digest_of_part.name
                )
        return self._parts[path]

    def _decoded(self, path: str) -> ir.Module:
        module = self._modules.get(path)
        if module is None:
            file, earlier = self.target.files[file_of(path)], self.target.lasting(_decoded_modules)
            if path not in earlier or earlier[path][0] != file.digest:
                earlier[path] = file.digest, _MODULE.decode(self._encoded(path))
            module = self._modules[path] = earlier[path][1]
        return module

    def _encoded(self, path: str) -> bytes:
        file = file_of(path)
        if file not in self._lowered and not self._fetch([file]):
            raise UnreadableFileError(self.skips[-1].reason)
        stored = self._lowered[file].module if path == file else self._lowered[file].embedded
        return unseal(stored, self.target.read(file)) if self.target.cache.folder else stored

    def resolver(self, language: Language) -> Resolver:
        return RecordedResolver(self, language.name)

    def own_resolver(self, language: str) -> Resolver:
        """Its answers are not recorded."""
        if language not in self._resolvers:
            found = language_named(language)
            assert found is not None
            self._resolvers[language] = found.resolver(self.target)
        return self._resolvers[language]

    def resolve(self, specifier: str, importer: str) -> str | None:
        language = self.language(importer)
        module = self.resolver(language).resolve(specifier, importer)
        return None if language.package_of and not (module and _is_package(self, module)) else module

    def files_defining(self, name: str, package: str) -> list[str]:
        return _files_defining(self, name, package)

    def classes_defining(self, method: str, language: Language) -> list[MethodHome]:
        return _classes_defining(self, method, language.name)

    def files_storing(self, field: str, language: Language) -> list[str]:
        return _files_storing(self, field, language.name)

    def add(self, paths: list[str]) -> None:
        """Outline these files, and note why any cannot be. All are added before any question is asked."""
        for path, outlined in facts_of_files(self.target, "outlines", paths, self._fetch, _Outlined).items():
            self.outlines[path] = outlined.outline
            if outlined.embedded:
                self.embedded[path + _EMBEDDED] = outlined.embedded
            for outline in (outlined.outline, outlined.embedded):
                if outline and outline.faults.lines:
                    self.skips.append(self._syntax_error(path, outline.faults))

    def _syntax_error(self, path: str, faults: ir.Faults) -> Skip:
        with suppress(UnreadableFileError):
            if conflict := merge_conflict(self.target.text(path)):
                return Skip(path, SkipKind.UNREADABLE, conflict)
        error = f"syntax error near line {', '.join(map(str, faults.lines))}"
        if faults.hide_much:
            reason = f"a {error} hides about {faults.lost_calls / faults.calls:.0%} of its code"
            return Skip(path, SkipKind.ABANDONED, reason, "Mend the syntax, or add the file to exclude.")
        reason = f"{error}; code near it may be missed"
        return Skip(path, SkipKind.PARTLY_PARSED, reason)

    def imported_by(self, path: str) -> Iterable[str]:
        resolver = self.own_resolver(self.language(path).name)
        for specifier, member in self.outlines[path].imports:
            if module := resolver.resolve(specifier, path):
                yield module
                if member and (submodule := resolver.submodule(module, member)):
                    yield submodule

    @cached_property
    def layout(self) -> str:
        """A digest of all that a resolver may use: the files' names, and the content of any but code."""
        files = self.target.files.values()
        states = [f"{file.path} {file.role} {file.language or file.digest}" for file in files]
        return content_digest("\0".join(states).encode())

    @cached_property
    def shape(self) -> str:
        """A digest of the layout and of every outline."""
        return content_digest(msgspec.msgpack.encode((self.layout, self.outlines, self.embedded)))

    @cached_property
    def methods(self) -> dict[tuple[str, str], list[MethodHome]]:
        homes: dict[tuple[str, str], list[MethodHome]] = {}
        for path, outline in (self.outlines | self.embedded).items():
            language = self.language(path).name
            for method, classes in outline.methods.items():
                homes.setdefault((method, language), []).extend([MethodHome(path, each) for each in classes])
        return homes

    @cached_property
    def storers(self) -> dict[tuple[str, str], list[str]]:
        storers: dict[tuple[str, str], list[str]] = {}
        for path, outline in self.outlines.items():
            for field in outline.stores:
                storers.setdefault((field, self.language(path).name), []).append(path)
        return storers

    @cached_property
    def packages(self) -> dict[str, dict[str, list[str]]]:
        packages: dict[str, dict[str, list[str]]] = {}
        for path, outline in self.outlines.items():
            if package_of := self.language(path).package_of:
                package = packages.setdefault(package_of(path, outline), {})
                for name in outline.defines:
                    package.setdefault(name, []).append(path)
        return packages

    def _fetch(self, paths: list[str]) -> dict[str, _Outlined]:
        """Lower these files, or take them from the cache."""
        files = self.target.files
        keys = {
            path: f"ir {files[path].language} {posixpath.splitext(path)[1]} {files[path].digest}"
            for path in paths
        }
        cached = self.target.cache.get_many(keys.values())
        stale = [path for path in paths if keys[path] not in cached]
        fresh: dict[str, bytes] = {}
        for done, result in enumerate(self.target.workers.map(_lower, self.target, stale), 1):
            self.target.progress("Parsing", done, len(stale))
            if isinstance(result, Skip):
                self.skips.append(result)
                del keys[result.path]
            else:
                fresh[keys[stale[done - 1]]] = result
        self.target.cache.put_many(fresh)
        self._lowered |= {path: _LOWERED.decode(fresh.get(key) or cached[key]) for path, key in keys.items()}
        return {path: self._lowered[path].outlined for path in keys}


def _decoded_modules() -> dict[str, tuple[str | None, ir.Module]]:
    """The latest of each file, with its digest, for the next scan in this process."""
    return {}


by_shape: Ground = attrgetter("shape")


@question(by_shape)
def _has(program: Program, path: str) -> bool:
    return path in program.outlines or path in program.embedded


@question(by_shape)
def _is_package(program: Program, name: str) -> bool:
    return name in program.packages


@question(by_shape)
def _files_defining(program: Program, name: str, package: str) -> list[str]:
    return program.packages.get(package, {}).get(name, [])


@question(by_shape)
def _classes_defining(program: Program, method: str, language: str) -> list[MethodHome]:
    return program.methods.get((method, language), [])


@question(is_local=True)
def _digest_of_part(program: Program, path: str, part: str) -> str:
    file = program.target.files[path]
    return f"{file.language} {file.role} {program.parts(path).digest(part)}"


@question(by_shape)
def _files_storing(program: Program, field: str, language: str) -> list[str]:
    return program.storers.get((field, language), [])


@question()
def _versions_matching(program: Program, pattern: str) -> list[str]:
    versions, matches = program.target.shared(file_versions), re.compile(pattern).search
    return [version for path, version in versions.items() if matches(path)]


def load_program(target: Target, serves_requests: Callable[[Language, str], bool]) -> Program:
    """The source files, and any others that they import or whose text `serves_requests`."""
    program = Program(target)
    files = [file for file in target.files.values() if language_named(file.language)]
    left_out = {file.path for file in files if file.role not in ("source", "minified")}

    def find_servers(paths: list[str]) -> dict[str, bool]:
        found = {path: _serves(program, path, serves_requests) for path in paths}
        return {path: serves for path, serves in found.items() if serves is not None}

    def find_borrowed(paths: list[str]) -> dict[str, list[str]]:
        return {path: sorted(left_out.intersection(program.imported_by(path))) for path in paths}

    serving = facts_of_files(target, "serves", left_out, find_servers, bool)
    wanted = [file.path for file in files if file.role == "source" or serving.get(file.path)]
    taken: set[str] = set()
    while wanted:
        taken.update(wanted)
        program.add(wanted)
        added = [path for path in wanted if path in program.outlines] if left_out else []
        borrowed = facts_of_files(target, "borrows", added, find_borrowed, list[str], program.layout)
        wanted = sorted({path for paths in borrowed.values() for path in paths} - taken)
    return program


def _serves(program: Program, path: str, serves_requests: Callable[[Language, str], bool]) -> bool | None:
    language = program.language(path)
    try:
        text = program.target.text(path)
    except UnreadableFileError:
        return None
    return not (language.test_marks and language.test_marks.search(text)) and serves_requests(language, text)


def _lower(target: Target, path: str) -> bytes | Skip:
    language = language_named(target.files[path].language)
    assert language is not None
    # A file may be asked for from deep inside an analysis.
    usual_limit, depth = sys.getrecursionlimit(), sum(1 for _ in traceback.walk_stack(None))
    sys.setrecursionlimit(depth + _LOWERING_DEPTH)
    try:
        source = target.text(path).encode()
        embeds = language.embeds
        inner = language_named(embeds.language) if embeds and embeds.opening.search(source) else None
        outline, module = _lower_as(language, path, source)
        script = _lower_as(inner, path, source) if inner else None
        # Encoding fails on what is too deep for the detectors, so that it costs this file and no other.
        sys.setrecursionlimit(depth + _STORED_DEPTH)
        outlined = _Outlined(outline, script[0] if script else None)
        embedded = _stored(target, path, script[1]) if script else b""
        return msgspec.msgpack.encode(_Lowered(outlined, _stored(target, path, module), embedded))
    except UnreadableFileError as error:
        return Skip(path, SkipKind.UNREADABLE, str(error))
    except RecursionError:
        return Skip(path, SkipKind.ABANDONED, "nested too deeply to analyse")
    except Exception as error:
        # A fault of ours on one odd file must not cost the findings in all the others.
        if os.environ.get("AUDIT_DEBUG"):
            raise
        return Skip(path, SkipKind.ABANDONED, f"reading its code failed with {type(error).__name__}")
    finally:
        sys.setrecursionlimit(usual_limit)


def _lower_as(language: Language, path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    outline, module = language.lower(path, source)
    if outline.faults.lost_calls:
        from contract.code.recovery import clear_doubts

        clear_doubts(outline.faults, module, source)
    return outline, module


def _stored(target: Target, path: str, module: ir.Module) -> bytes:
    encoded = msgspec.msgpack.encode(module)
    return seal(encoded, target.read(path)) if target.cache.folder else encoded
