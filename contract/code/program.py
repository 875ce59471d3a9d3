"""A project's code as one program: which files are in it, their IR, and what their imports mean."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec

from contract.code import ir
from contract.code.language import Language, Resolver, language_named
from contract.errors import UnreadableFileError
from contract.outcome import Skip, SkipKind
from contract.scan.sealing import seal, unseal
from contract.target import Target

# Frames of the interpreter that a lowering may use. Real code nests a tenth as deep.
_LOWERING_DEPTH = 1500
# The script inside a page is a module of its own, named by the page's path and this.
_EMBEDDED = "\0script"


class _Lowered(msgspec.Struct, array_like=True):
    """A file as it is cached. Its module, which holds its literals, stays sealed until it is asked for."""

    outline: ir.Outline
    module: bytes
    embedded: _Lowered | None = None


class MethodHome(NamedTuple):
    path: str
    class_index: int


_LOWERED = msgspec.msgpack.Decoder(_Lowered)
_MODULE = msgspec.msgpack.Decoder(ir.Module)


def file_of(module: str) -> str:
    return module.removesuffix(_EMBEDDED)


class Program:
    """`outlines` has each file's own module, and `embedded` the scripts inside pages."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.outlines: dict[str, ir.Outline] = {}
        self.embedded: dict[str, ir.Outline] = {}
        self.skips: list[Skip] = []
        self._encoded: dict[str, bytes] = {}
        self._modules: dict[str, ir.Module] = {}
        self._resolvers: dict[str, Resolver] = {}
        self._methods: dict[tuple[str, str], list[MethodHome]] = {}
        self._packages: dict[str, dict[str, list[str]]] = {}

    def has(self, path: str) -> bool:
        return path in self._encoded

    def outline(self, path: str) -> ir.Outline:
        return self.outlines.get(path) or self.embedded[path]

    def language(self, path: str) -> Language:
        language = language_named(self.target.files[file_of(path)].language)
        if language and language.embeds and path in self.embedded:
            language = language_named(language.embeds.language)
        assert language is not None
        return language

    def module(self, path: str) -> ir.Module:
        module = self._modules.get(path)
        if module is None:
            encoded = self._encoded[path]
            if self.target.cache.folder:
                encoded = unseal(encoded, self.target.read(file_of(path)))
            module = self._modules[path] = _MODULE.decode(encoded)
        return module

    def resolver(self, language: Language) -> Resolver:
        if language.name not in self._resolvers:
            self._resolvers[language.name] = language.resolver(self.target)
        return self._resolvers[language.name]

    def resolve(self, specifier: str, importer: str) -> str | None:
        language = self.language(importer)
        module = self.resolver(language).resolve(specifier, importer)
        return None if language.package_of and module not in self._packages else module

    def files_defining(self, name: str, package: str) -> list[str]:
        return self._packages[package].get(name, []) if package in self._packages else []

    def classes_defining(self, method: str, language: Language) -> list[MethodHome]:
        return self._methods.get((language.name, method), [])

    def add(self, paths: list[str]) -> None:
        """Lower these files, or take them from the cache, and note why any cannot be."""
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
        for path, key in keys.items():
            self._index(path, _LOWERED.decode(fresh.get(key) or cached[key]))

    def imported_by(self, path: str) -> Iterable[str]:
        resolver = self.resolver(self.language(path))
        for specifier, member in self.outlines[path].imports:
            if module := resolver.resolve(specifier, path):
                yield module
                if member and (submodule := resolver.submodule(module, member)):
                    yield submodule

    def _index(self, path: str, lowered: _Lowered) -> None:
        (self.outlines if path == file_of(path) else self.embedded)[path] = lowered.outline
        self._encoded[path] = lowered.module
        if lowered.embedded:
            self._index(path + _EMBEDDED, lowered.embedded)
        if package_of := self.language(path).package_of:
            package = self._packages.setdefault(package_of(path, lowered.outline), {})
            for name in lowered.outline.defines:
                package.setdefault(name, []).append(path)
        language = self.language(path).name
        for method, classes in lowered.outline.methods.items():
            self._methods.setdefault((language, method), []).extend(
                MethodHome(path, index) for index in classes
            )
        if lines := lowered.outline.error_lines:
            reason = f"syntax error near line {', '.join(map(str, lines))}; the rest was analysed"
            self.skips.append(Skip(file_of(path), SkipKind.PARTLY_PARSED, reason))


def load_program(target: Target, serves_requests: Callable[[Language, str], bool]) -> Program:
    """The source files, and any others that they import or whose text `serves_requests`."""
    program = Program(target)
    files = [file for file in target.files.values() if language_named(file.language)]
    left_out = {file.path: file.role for file in files if file.role != "source"}
    wanted = [
        file.path
        for file in files
        if file.role == "source" or (file.role != "minified" and _serves(program, file.path, serves_requests))
    ]
    while wanted:
        for path in wanted:
            left_out.pop(path, None)
        program.add(wanted)
        added = [path for path in wanted if path in program.outlines] if left_out else []
        imported = {module for path in added for module in program.imported_by(path)}
        wanted = sorted(path for path in imported if left_out.get(path, "minified") != "minified")
    return program


def _serves(program: Program, path: str, serves_requests: Callable[[Language, str], bool]) -> bool:
    language = program.language(path)
    try:
        text = program.target.text(path)
    except UnreadableFileError:
        return False
    return not (language.test_marks and language.test_marks.search(text)) and serves_requests(language, text)


def _lower(target: Target, path: str) -> bytes | Skip:
    language = language_named(target.files[path].language)
    assert language is not None
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(_LOWERING_DEPTH)
    try:
        source = target.text(path).encode()
        embeds = language.embeds
        inner = language_named(embeds.language) if embeds and embeds.opening.search(source) else None
        embedded = _stored(target, path, *inner.lower(path, source)) if inner else None
        return msgspec.msgpack.encode(_stored(target, path, *language.lower(path, source), embedded))
    except UnreadableFileError as error:
        return Skip(path, SkipKind.UNREADABLE, str(error))
    except RecursionError:
        return Skip(path, SkipKind.ABANDONED, "nested too deeply to analyse")
    finally:
        sys.setrecursionlimit(usual_limit)


def _stored(
    target: Target, path: str, outline: ir.Outline, module: ir.Module, embedded: _Lowered | None = None
) -> _Lowered:
    encoded = msgspec.msgpack.encode(module)
    return _Lowered(outline, seal(encoded, target.read(path)) if target.cache.folder else encoded, embedded)
