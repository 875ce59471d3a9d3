"""Read poetry.lock."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import tomli

from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile, Package, Unchecked
from domains.security.detectors.deps.lockfiles.source import (
    TOML_NAME,
    CutShortError,
    Source,
    check_version,
    shaped,
)

_NAME = re.compile(r"[\w.-]*")


class _Entry(msgspec.Struct):
    name: str
    version: str
    category: str | None = None
    groups: list[str] | None = None
    source: dict[str, Any] = {}
    dependencies: dict[str, Any] = {}


class _Table(msgspec.Struct, rename="kebab"):
    """`[project]`, `[tool.poetry]` or one of its groups."""

    dependencies: list[str] | dict[str, Any] = []
    optional_dependencies: dict[str, list[str]] = {}
    dev_dependencies: dict[str, Any] = {}
    group: dict[str, "_Table"] = {}


class _Tools(msgspec.Struct):
    poetry: _Table = msgspec.field(default_factory=_Table)


class _Pyproject(msgspec.Struct, rename="kebab"):
    project: _Table = msgspec.field(default_factory=_Table)
    tool: _Tools = msgspec.field(default_factory=_Tools)
    dependency_groups: dict[str, list[Any]] = {}


def read(source: Source) -> Lockfile:
    data = source.table(tomli.loads)
    if "metadata" not in data:
        raise CutShortError("it lacks the [metadata] that ends such a file")
    check_version(shaped(data["metadata"], dict[str, Any]).get("lock-version", "1"), ("1", "2"))
    entries = shaped(data.get("package", []), list[_Entry])
    named = defaultdict(list)
    for number, entry in enumerate(entries):
        named[Ecosystem.PYPI.normalise(entry.name)].append(number)

    def find(requirements: Iterable[object]) -> Iterator[int]:
        for requirement in requirements:
            yield from named[Ecosystem.PYPI.normalise(_NAME.findall(str(requirement))[0])]

    locate = source.locator(TOML_NAME)
    graph = Graph()
    for number, entry in enumerate(entries):
        groups = entry.groups or (entry.category and [entry.category])
        origin = entry.source.get("type")
        if origin != "directory":
            package = Package(entry.name, entry.version, locate(entry.name))
            package.dev = "main" not in groups if groups else None
            package.unchecked = Unchecked.FOREIGN if origin in ("git", "file", "url") else None
            graph.add(number, package)
            graph.require(number, find(entry.dependencies))
    for requirements, dev in source.beside("pyproject.toml", _declared) or ():
        graph.ask_for(find(requirements), dev=dev)
    return graph.lockfile()


def _declared(source: Source) -> list[tuple[Iterable[object], bool]]:
    file = shaped(source.parse(tomli.loads), _Pyproject)
    poetry = file.tool.poetry
    shipped = (file.project.dependencies, *file.project.optional_dependencies.values(), poetry.dependencies)
    return [
        *((group, False) for group in shipped),
        *((group.dependencies, name != "main") for name, group in poetry.group.items()),
        *((group, True) for group in (poetry.dev_dependencies, *file.dependency_groups.values())),
    ]
