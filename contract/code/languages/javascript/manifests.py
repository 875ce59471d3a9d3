"""Read what package.json, tsconfig.json and workspace files say about where modules are.

They come from the scanned tree, so any of them may be broken, and any value may have the wrong type.
"""

from __future__ import annotations

import contextlib
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import pyjson5

from contract.errors import UnreadableFileError

if TYPE_CHECKING:
    from contract.target import Target

Table: TypeAlias = dict[str, object]

BUILD_FOLDERS = frozenset({"dist", "build", "lib", "out", "esm", "cjs", "es", "umd", "commonjs"})

_DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def read_json(target: Target, path: str) -> Table:
    try:
        return table(pyjson5.decode(target.text(path)))
    except (UnreadableFileError, pyjson5.Json5Exception):
        return {}


def table(value: object) -> Table:
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """A string, or the strings in a list."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def join(folder: str, *paths: str) -> str:
    """A path from the root, which is itself the empty string."""
    path = posixpath.normpath(posixpath.join(folder, *paths))
    return "" if path == "." else path


def mapped(patterns: Table, specifier: str) -> list[str]:
    """What the best pattern of a table such as `paths` or `exports` turns a specifier into."""
    if specifier in patterns:
        return list(_leaves(patterns[specifier]))
    for pattern in sorted(patterns, key=lambda pattern: -pattern.find("*")):
        prefix, star, suffix = pattern.partition("*")
        if star and specifier.startswith(prefix) and specifier[len(prefix) :].endswith(suffix):
            middle = specifier[len(prefix) :].removesuffix(suffix)
            return [path.replace("*", middle) for path in _leaves(patterns[pattern])]
    return []


def _leaves(value: object) -> Iterator[str]:
    """The paths under every condition: any of them may be the one that runs."""
    if isinstance(value, dict):
        value = [inner for condition, inner in value.items() if condition != "types"]
    if isinstance(value, list):
        for inner in value:
            yield from _leaves(inner)
    elif isinstance(value, str):
        yield value


@dataclass(frozen=True, slots=True)
class Package:
    """A folder with a package.json."""

    folder: str
    manifest: Table

    @property
    def name(self) -> str:
        name = self.manifest.get("name")
        return name if isinstance(name, str) else ""

    @property
    def is_published(self) -> bool:
        return bool(self.name) and self.manifest.get("private") not in (True, "true")

    def entries(self, subpath: str) -> list[str]:
        """Where `.` or `./subpath` may lead, best first."""
        paths = mapped(self._exports(), subpath)
        if subpath != ".":
            return [*paths, subpath]
        for key in ("source", "main", "module", "browser", "svelte"):
            paths += strings(self.manifest.get(key))
        # A bundle's name need not be that of the file that it is built from.
        if any(join(path).partition("/")[0] in BUILD_FOLDERS for path in paths):
            paths.append("src/index")
        return paths if paths or self.manifest.get("exports") else ["index.js"]

    def other_entries(self) -> list[str]:
        """The paths, some with a `*`, of the commands and the exported subpaths."""
        return [*_leaves(self.manifest.get("bin")), *_leaves(self._exports())]

    def links_to(self, name: str) -> bool:
        """Whether it takes this dependency from the repository rather than from a registry."""
        versions = [table(self.manifest.get(key)).get(name) for key in _DEPENDENCY_KEYS]
        return any(version.startswith(("workspace:", "file:", "link:")) for version in strings(versions))

    def _exports(self) -> Table:
        exports = self.manifest.get("exports")
        return table(exports) if any(key.startswith(".") for key in table(exports)) else {".": exports}


def workspace_patterns(target: Target, package: Package) -> list[str]:
    """The globs, from the package's folder, of the packages that are developed together with it."""
    workspaces = package.manifest.get("workspaces")
    patterns = strings(table(workspaces).get("packages", workspaces))
    patterns += strings(read_json(target, join(package.folder, "lerna.json")).get("packages"))
    if (path := join(package.folder, "pnpm-workspace.yaml")) in target.files:
        import yaml

        with contextlib.suppress(UnreadableFileError, yaml.YAMLError, RecursionError):
            patterns += strings(table(yaml.load(target.text(path), yaml.BaseLoader)).get("packages"))
    return patterns
