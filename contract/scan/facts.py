"""Remember a fact about each of a project's files, in one table, so that a warm scan fetches it at once."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

import msgspec

from contract.target import Target

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Fact = TypeVar("Fact")
_Table = tuple[str, dict[str, msgspec.Raw]]

VERSIONS_KEPT_PER_FILE = 2


def facts_of_files(
    target: Target,
    name: str,
    paths: Iterable[str],
    learn: Callable[[list[str]], Mapping[str, Fact]],
    fact_type: "TypeForm[Fact]",
    basis: str = "",
) -> dict[str, Fact]:
    """What follows from a file's path, role and content, and from `basis`. `learn` gets the unknown files.

    One that it leaves out is left out of the result, and is tried again next time.
    """
    key, tables = f"facts {name} {target.root}", target.shared(_open_tables)
    if key not in tables and (stored := target.cache.get_many([key])):
        tables[key] = msgspec.msgpack.decode(stored[key], type=_Table)
    if key not in tables or tables[key][0] != basis:
        tables[key] = basis, {}
    known, current = tables[key][1], target.shared(file_versions)
    versions = {path: current[path] for path in paths}
    due = [path for path, version in versions.items() if version not in known]
    if due and (learnt := learn(due)):
        if len(known) > VERSIONS_KEPT_PER_FILE * len(current):
            for version in known.keys() - current.values():
                del known[version]
        known |= {versions[path]: msgspec.Raw(msgspec.msgpack.encode(fact)) for path, fact in learnt.items()}
        target.cache.put_many({key: msgspec.msgpack.encode(tables[key])})
    decode = msgspec.msgpack.Decoder(fact_type).decode
    return {path: decode(known[version]) for path, version in versions.items() if version in known}


def file_versions(target: Target) -> dict[str, str]:
    return {path: f"{file.digest} {file.role} {path}" for path, file in target.files.items()}


def _open_tables(target: Target) -> dict[str, _Table]:
    return {}
