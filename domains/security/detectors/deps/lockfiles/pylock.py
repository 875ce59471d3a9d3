"""Read pylock.toml, Python's standard lockfile."""

from typing import Any

import msgspec
import tomli

from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile, Package, Unchecked
from domains.security.detectors.deps.lockfiles.source import (
    TOML_NAME,
    CutShortError,
    Source,
    check_version,
    shaped,
)


class _Dependency(msgspec.Struct):
    name: str = ""


class _Entry(msgspec.Struct):
    name: str
    version: str = ""
    dependencies: list[_Dependency] = []
    directory: Any = None
    vcs: Any = None
    archive: Any = None
    sdist: Any = None
    wheels: Any = None


class _Lock(msgspec.Struct):
    packages: list[_Entry]


def read(source: Source) -> Lockfile:
    data = source.table(tomli.loads)
    check_version(data.get("lock-version"), ("1",))
    entries = shaped(data, _Lock).packages
    named = {entry.name: number for number, entry in enumerate(entries)}
    locate = source.locator(TOML_NAME)
    graph = Graph()
    for number, entry in enumerate(entries):
        if entry.directory:
            continue
        if not (entry.version or entry.vcs or entry.archive or entry.sdist or entry.wheels):
            raise CutShortError(f"{entry.name:.100} has neither a version nor a source")
        package = Package(entry.name, entry.version, locate(entry.name))
        if entry.vcs or not entry.version:
            package.unchecked = Unchecked.FOREIGN if entry.vcs or entry.archive else Unchecked.UNPINNED
        graph.add(number, package)
        graph.require(number, (named.get(dependency.name) for dependency in entry.dependencies))
    return graph.lockfile()
