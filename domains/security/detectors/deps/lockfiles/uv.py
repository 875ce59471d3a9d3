"""Read uv.lock."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import tomli

from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile, Package, Unchecked, missing
from domains.security.detectors.deps.lockfiles.source import (
    TOML_NAME,
    CutShortError,
    Source,
    check_version,
    shaped,
)

_LOCAL_SOURCES = {"editable", "virtual", "directory"}


class _Dependency(msgspec.Struct):
    name: str
    version: str = ""


class _Entry(msgspec.Struct, rename="kebab"):
    name: str
    source: dict[str, Any]
    version: str = ""
    dependencies: list[_Dependency] = []
    optional_dependencies: dict[str, list[_Dependency]] = {}
    dev_dependencies: dict[str, list[_Dependency]] = {}


def read(source: Source) -> Lockfile:
    data = source.table(tomli.loads)
    check_version(data.get("version"), ("1",))
    entries = shaped(data.get("package", []), list[_Entry])
    # Without the project's own entry, a cut that spared only leaves would go unnoticed.
    if "manifest" not in data and not any(_LOCAL_SOURCES & entry.source.keys() for entry in entries):
        raise CutShortError("the project itself has no entry")
    named = defaultdict(list)
    for number, entry in enumerate(entries):
        named[entry.name].append(number)

    def find(groups: Iterable[list[_Dependency]]) -> Iterator[int]:
        for wanted in (dependency for group in groups for dependency in group):
            found = [
                number for number in named[wanted.name] if wanted.version in ("", entries[number].version)
            ]
            if not found:
                raise missing(wanted.name)
            yield from found

    locate = source.locator(TOML_NAME)
    graph = Graph()
    for number, entry in enumerate(entries):
        required = find([entry.dependencies, *entry.optional_dependencies.values()])
        if _LOCAL_SOURCES & entry.source.keys():
            graph.ask_for(required, dev=False)
            graph.ask_for(find(entry.dev_dependencies.values()), dev=True)
            continue
        unchecked = None if "registry" in entry.source and entry.version else Unchecked.FOREIGN
        graph.add(number, Package(entry.name, entry.version, locate(entry.name), unchecked=unchecked))
        graph.require(number, required)
    return graph.lockfile()
