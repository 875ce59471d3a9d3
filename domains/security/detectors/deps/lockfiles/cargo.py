"""Read Cargo.lock."""

from collections import defaultdict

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


class _Entry(msgspec.Struct):
    name: str
    version: str
    source: str = ""
    dependencies: list[str] = []


def read(source: Source) -> Lockfile:
    data = source.table(tomli.loads)
    # The first two versions carry no number.
    check_version(data.get("version", 1), ("1", "2", "3", "4"))
    entries = shaped([data["root"]] if "root" in data else [], list[_Entry])
    entries += shaped(data.get("package", []), list[_Entry])
    if all(entry.source for entry in entries):
        raise CutShortError("the project itself has no entry")
    numbers = defaultdict(list)
    for number, entry in enumerate(entries):
        numbers[entry.name].append(number)
        numbers[f"{entry.name} {entry.version}"].append(number)
    locate = source.locator(TOML_NAME)
    graph = Graph()
    for number, entry in enumerate(entries):
        required = []
        for dependency in entry.dependencies:
            if not (found := numbers[wanted := dependency.partition(" (")[0]]):
                raise missing(wanted)
            required += found
        place = locate(entry.name)
        if entry.source:
            unchecked = Unchecked.FOREIGN if entry.source.startswith("git+") else None
            graph.add(number, Package(entry.name, entry.version, place, unchecked=unchecked))
            graph.require(number, required)
        else:
            graph.ask_for(required, dev=None)
    return graph.lockfile()
