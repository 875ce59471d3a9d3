"""Resolve an import to the file that it means, as Node, TypeScript and bundlers do."""

from __future__ import annotations

import functools
import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from contract.code.languages.javascript.manifests import (
    BUILD_FOLDERS,
    Package,
    Table,
    join,
    mapped,
    read_json,
    strings,
    table,
    workspace_patterns,
)
from contract.code.languages.javascript.pseudo_modules import DIRECTIVES, MARKUP

if TYPE_CHECKING:
    from contract.target import Target

_GUESSED = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte")
_CODE = (*_GUESSED, ".astro")
_SOURCE_FOLDERS = ("src", "source", "lib", "")
# Aliases that frameworks set up in code or in generated files. No package can have such a name.
_CUSTOMARY_ALIASES: Table = {
    "$lib": "src/lib",
    "$lib/*": "src/lib/*",
    "@/*": ["src/*", "*", "app/*"],
    "~/*": ["src/*", "app/*", "*"],
    "~~/*": "*",
}
_MOST_CONFIGURATIONS = 32


@dataclass(frozen=True, slots=True)
class _Aliases:
    """A tsconfig's `baseUrl`, and its `paths`, both from the root."""

    base: str | None
    paths: Table


class NodeResolver:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._files = target.files
        self._json = functools.cache(functools.partial(read_json, target))
        self._resolved = functools.cache(self._resolve)
        self._aliases = functools.cache(self._read_aliases)
        self._published = functools.cache(self._find_published)
        self._workspaces = functools.cache(lambda folder: workspace_patterns(target, self._package(folder)))

    def resolve(self, specifier: str, importer: str) -> str | None:
        if specifier in (MARKUP, DIRECTIVES):
            return None
        return self._resolved(specifier.partition("?")[0], posixpath.dirname(importer))

    def submodule(self, module: str, name: str) -> str | None:
        """A module's members are only what it exports."""
        return None

    def starting_with(self, prefix: str, importer: str) -> Iterable[str]:
        # The star keeps a trailing slash or a partial name from being normalised away.
        places = self._places(f"{prefix}*", posixpath.dirname(importer)) if prefix else ()
        return list(dict.fromkeys(path for place in places for path in self._matching(place)))

    def external_name(self, specifier: str) -> str:
        return specifier.removeprefix("node:").removesuffix(".js").replace("/", ".")

    def exposes(self, module: str) -> str | None:
        for package in self._packages_above(posixpath.dirname(module)):
            if package.is_published and module in self._published(package.folder):
                return package.name
        return None

    def _resolve(self, specifier: str, folder: str) -> str | None:
        for place in self._places(specifier, folder):
            if found := self._file(place) or self._main(place):
                return found
        if specifier.startswith("#"):
            package = next(self._packages_above(folder), Package("", {}))
            paths = mapped(table(package.manifest.get("imports")), specifier)
        elif linked := self._workspace_package(specifier, folder):
            package, paths = linked, linked.entries("." + specifier.removeprefix(linked.name))
        else:
            return None
        return next(self._sources(package.folder, paths), None)

    def _places(self, specifier: str, folder: str) -> Iterator[str]:
        """The paths that a relative or aliased specifier may stand for, best first."""
        if specifier.partition("/")[0] in (".", ".."):
            yield join(folder, specifier)
            return
        for aliases in self._aliases(folder):
            yield from (join(path) for path in mapped(aliases.paths, specifier))
            if aliases.base is not None:
                yield join(aliases.base, specifier)
        root = next((package.folder for package in self._packages_above(folder)), "")
        yield from (join(root, path) for path in mapped(_CUSTOMARY_ALIASES, specifier))

    def _file(self, path: str) -> str | None:
        stem, suffix = posixpath.splitext(path)
        if suffix == ".js" and stem + ".ts" in self._files:
            return stem + ".ts"
        if path in self._files and (suffix in _CODE or self._files[path].language == "javascript"):
            return path
        # TypeScript has imports name the file that the compiler will write.
        stems = [path, stem] if suffix in _GUESSED else [path]
        guesses = (start + guess for start in stems for guess in (*_GUESSED, ".d.ts"))
        return next((guess for guess in guesses if guess in self._files), None)

    def _main(self, folder: str) -> str | None:
        if join(folder, "package.json") in self._files and (
            entry := next(self._sources(folder, self._package(folder).entries(".")), None)
        ):
            return entry
        return self._file(join(folder, "index"))

    def _sources(self, folder: str, entries: list[str]) -> Iterator[str]:
        """The files that a package's entries name, then the sources that those are built from."""
        paths = [*entries, *(source for entry in entries for source in _unbuilt(entry))]
        for path in paths:
            if found := self._file(join(folder, path)) or self._file(join(folder, path, "index")):
                yield found

    def _find_published(self, folder: str) -> frozenset[str]:
        package = self._package(folder)
        entries = package.entries(".") + package.other_entries()
        files = set(self._sources(folder, [entry for entry in entries if "*" not in entry]))
        for pattern in {entry for entry in entries if "*" in entry}:
            matches = (self._matching(join(folder, path)) for path in (pattern, *_unbuilt(pattern)))
            files.update(next(filter(None, matches), ()))
        return frozenset(files)

    def _matching(self, pattern: str) -> list[str]:
        """The code that a path with a `*` covers, under any of its suffixes."""
        start, _, end = pattern.partition("*")
        stem = end.rpartition(".")[0] if end.endswith(_CODE) else end
        ends = tuple(stem + suffix for suffix in _CODE)
        return [path for path in self._files if path.startswith(start) and path.endswith(ends)]

    def _package(self, folder: str) -> Package:
        return Package(folder, self._json(join(folder, "package.json")))

    def _packages_above(self, folder: str) -> Iterator[Package]:
        return (
            self._package(above) for above in _upwards(folder) if join(above, "package.json") in self._files
        )

    @functools.cached_property
    def _packages_by_name(self) -> dict[str, list[Package]]:
        packages: dict[str, list[Package]] = {}
        for path in self._files:
            if posixpath.basename(path) == "package.json" and "node_modules/" not in path:
                package = self._package(posixpath.dirname(path))
                packages.setdefault(package.name, []).append(package)
        packages.pop("", None)
        return packages

    def _workspace_package(self, specifier: str, folder: str) -> Package | None:
        """The name alone is not enough: a fixture called `pg` must not stand in for the real library."""
        name = "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])
        for package in self._packages_by_name.get(name, ()):
            for above in _upwards(folder):
                is_member = any(
                    fnmatchcase(package.folder, join(above, pattern)) for pattern in self._workspaces(above)
                )
                is_itself = above == package.folder and package.is_published and "exports" in package.manifest
                if is_member or is_itself or self._package(above).links_to(name):
                    return package
        return None

    def _read_aliases(self, folder: str) -> list[_Aliases]:
        """Those of the nearest configuration, then of the ones that it refers to."""
        paths = (
            join(above, name) for above in _upwards(folder) for name in ("tsconfig.json", "jsconfig.json")
        )
        nearest = next((path for path in paths if path in self._files), None)
        if nearest is None:
            return []
        home = posixpath.dirname(nearest)
        if home != folder:
            return self._aliases(home)
        listed = self._json(nearest).get("references")
        references = [table(item).get("path") for item in listed] if isinstance(listed, list) else []
        siblings = [join(home, path) for path in strings(references) if path.endswith(".json")]
        return [self._aliases_in(path) for path in [nearest, *siblings[:_MOST_CONFIGURATIONS]]]

    def _aliases_in(self, configuration: str) -> _Aliases:
        def place(folder: str, path: str) -> str:
            if path.startswith("${configDir}"):
                return join(posixpath.dirname(configuration), "." + path.removeprefix("${configDir}"))
            return join(folder, path)

        base = None
        paths: Table = {}
        paths_folder = ""
        for path in reversed(self._lineage(configuration)):
            options = table(self._json(path).get("compilerOptions"))
            for url in strings(options.get("baseUrl")):
                base = place(posixpath.dirname(path), url)
            if "paths" in options:
                paths, paths_folder = table(options["paths"]), posixpath.dirname(path)
        start = paths_folder if base is None else base
        return _Aliases(
            base, {key: [place(start, path) or "." for path in strings(paths[key])] for key in paths}
        )

    def _lineage(self, configuration: str) -> list[str]:
        """A configuration and those that it extends, strongest first."""
        lineage: list[str] = []
        pending = [configuration]
        while pending and len(lineage) < _MOST_CONFIGURATIONS:
            path = pending.pop()
            if path in lineage or path not in self._files:
                continue
            lineage.append(path)
            folder = posixpath.dirname(path)
            for parent in strings(self._json(path).get("extends")):
                package = self._workspace_package(parent, folder)
                start = join(folder, parent)
                if package:
                    start = join(package.folder, "." + parent.removeprefix(package.name))
                pending += [start, f"{start}.json", join(start, "tsconfig.json")]
        return lineage


def _upwards(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
    yield ""


def _unbuilt(entry: str) -> Iterator[str]:
    """Where the source of a built file may be: `dist/cjs/a.js` comes from `src/a.ts`."""
    steps = join(entry).split("/")
    while len(steps) > 1 and steps[0] in BUILD_FOLDERS:
        del steps[0]
        yield from (join(folder, *steps) for folder in _SOURCE_FOLDERS)
