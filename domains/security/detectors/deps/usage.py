"""Tell whether the application's code imports a package."""

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import tomli

from contract.finding import Place
from contract.lines import Lines
from contract.selection.scope import is_under
from contract.target import Target
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.lockfiles.graph import Lockfile, Package
from domains.security.detectors.deps.lockfiles.reading import Dependencies

_LANGUAGES = {"python": Ecosystem.PYPI, "javascript": Ecosystem.NPM, "typescript": Ecosystem.NPM}
_NODE_PACKAGE = re.compile(r"(?:npm:)?((?:@[^/]+/)?[^/@]+)")
_AFFIXES = re.compile(r"^(?:python3?-|py-?|django-)|-(?:python3?|py|binary|headless|cpu|gpu)$")


@dataclass(frozen=True, slots=True, order=True)
class _Import:
    path: str
    specifier: str


class Usage:
    """The code is parsed only once a flawed package is asked about."""

    def __init__(self, target: Target, dependencies: Dependencies) -> None:
        self._target = target
        self._dependencies = dependencies
        self._homes = {path: self._home(path) for path in dependencies.lockfiles}
        self._by_name: dict[str, dict[str, list[Package]]] = {}
        self._places: dict[_Import, Place] = {}

    def import_of(self, package: Package) -> Place | None:
        path = package.place.path
        ecosystem, home = self._dependencies.ecosystems[path], self._homes[path]
        name = ecosystem.normalise(package.alias or package.name)
        if home is None or self._is_hidden(package, name):
            return None
        # Code below a nearer lockfile that has the package gets it from there.
        nearer = [
            other_home
            for other, other_home in self._homes.items()
            if other_home
            and other_home != home
            and is_under(other_home, home)
            and self._dependencies.ecosystems[other] == ecosystem
            and name in self._packages(other)
        ]
        modules = _modules_of(name) if ecosystem == Ecosystem.PYPI else [name]
        for found in sorted(
            found for module in modules for found in self._imports.get((ecosystem, module), ())
        ):
            if is_under(found.path, home) and not any(is_under(found.path, folder) for folder in nearer):
                return self._place(found)
        return None

    def _is_hidden(self, package: Package, name: str) -> bool:
        """Of several versions, code gets the one that the project asks for."""
        return not package.direct and any(other.direct for other in self._packages(package.place.path)[name])

    def _packages(self, path: str) -> dict[str, list[Package]]:
        if path not in self._by_name:
            self._by_name[path] = _by_name(
                self._dependencies.lockfiles[path], self._dependencies.ecosystems[path]
            )
        return self._by_name[path]

    def _home(self, lockfile: str) -> str | None:
        """The folder whose code a lockfile serves: its own or, as for deploy/requirements.txt, one above."""
        ecosystem = self._dependencies.ecosystems[lockfile]
        folders = list(_folders_above(lockfile))
        # Node finds packages only in the folders above the code.
        candidates = folders[:1] if ecosystem == Ecosystem.NPM else folders
        return next((folder for folder in candidates if (ecosystem, folder) in self._folders_with_code), None)

    @cached_property
    def _folders_with_code(self) -> set[tuple[Ecosystem, str]]:
        return {
            (_LANGUAGES[file.language], folder)
            for file in self._target.files.values()
            if file.language in _LANGUAGES and file.role == "source"
            for folder in _folders_above(file.path)
        }

    @cached_property
    def _imports(self) -> dict[tuple[Ecosystem, str], list[_Import]]:
        from domains.security.program import program_of

        program = program_of(self._target)
        imports = defaultdict(list)
        for path, outline in program.outlines.items():
            if (ecosystem := _LANGUAGES.get(self._target.files[path].language or "")) is None:
                continue
            resolver = program.resolver(program.language(path))
            for specifier, member in outline.imports:
                if specifier.startswith(".") or _is_built_in(ecosystem, specifier):
                    continue
                # A module such as app/celery.py resolves to itself when it imports the library of its name.
                if resolver.resolve(specifier, path) in (None, path):
                    for module in _imported_names(ecosystem, specifier, member):
                        imports[ecosystem, module].append(_Import(path, specifier))
        return imports

    def _place(self, found: _Import) -> Place:
        """Outlines hold no positions, so the import is looked for in the text."""
        if found not in self._places:
            text, name = self._target.text(found.path), re.escape(found.specifier)
            statement = rf"""(?:\b(?:import|from|require)[\s(]*["'`]?)({name})(?![\w-])"""
            match = re.search(statement, text) or re.search(f"({name})", text)
            self._places[found] = Lines(found.path, text).place(*(match.span(1) if match else (0, 1)))
        return self._places[found]


def _by_name(lockfile: Lockfile, ecosystem: Ecosystem) -> dict[str, list[Package]]:
    packages = defaultdict(list)
    for package in lockfile.packages:
        packages[ecosystem.normalise(package.alias or package.name)].append(package)
    return packages


def _folders_above(path: str) -> Iterator[str]:
    while path:
        path = posixpath.dirname(path)
        yield path


def _is_built_in(ecosystem: Ecosystem, specifier: str) -> bool:
    """The runtime's own modules win over a package of the same name, such as npm's `url`."""
    if ecosystem == Ecosystem.NPM:
        return specifier in _modules()["node"]
    return specifier.partition(".")[0] in sys.stdlib_module_names


def _imported_names(ecosystem: Ecosystem, specifier: str, member: str) -> list[str]:
    """For Python each leading part, since google-cloud-storage is imported as google.cloud.storage."""
    if ecosystem == Ecosystem.NPM:
        return [match[1]] if (match := _NODE_PACKAGE.match(specifier)) else []
    parts = [*specifier.split("."), *filter(None, [member])]
    return [ecosystem.normalise(".".join(parts[:length])) for length in range(1, len(parts) + 1)]


def _modules_of(distribution: str) -> list[str]:
    if listed := _modules()["python"].get(distribution):
        return [Ecosystem.PYPI.normalise(module) for module in listed]
    return [distribution, _AFFIXES.sub("", distribution)]


@cache
def _modules() -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name("modules.toml").read_text("utf-8"))
