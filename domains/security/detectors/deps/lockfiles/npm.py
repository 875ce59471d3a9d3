"""Read package-lock.json and npm-shrinkwrap.json."""

from collections.abc import Iterator

import msgspec

from domains.security.detectors.deps.lockfiles import node
from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile
from domains.security.detectors.deps.lockfiles.source import (
    JSON_OBJECT_KEY,
    CutShortError,
    Source,
    check_version,
    shaped,
)

MODULES = "node_modules/"


class _Entry(node.Declarer):
    version: str = ""
    resolved: str | bool | None = None
    dev: bool = False
    link: bool = False


class _Nested(msgspec.Struct):
    """An entry of version 1."""

    version: str = ""
    resolved: str | bool | None = None
    dev: bool = False
    requires: dict[str, object] | bool = False
    dependencies: dict[str, "_Nested"] = {}


def read(source: Source) -> Lockfile:
    data = source.table(msgspec.json.decode)
    # Shrinkwraps from before npm 5 have the shape of version 1, but no number.
    version = data.get("lockfileVersion", 1 if "dependencies" in data else None)
    check_version(version, ("1", "2", "3"))
    if is_flat := "packages" in data:
        entries = shaped(data["packages"], dict[str, _Entry])
    elif version != 1 and data.get("dependencies"):
        raise CutShortError('it has no "packages"')
    else:
        project = source.beside("package.json", node.read_manifest) or node.Declarer()
        nested = shaped(data.get("dependencies", {}), dict[str, _Nested])
        entries = {"": _Entry(**msgspec.structs.asdict(project)), **dict(_flatten(nested, ""))}
    locate = source.locator(JSON_OBJECT_KEY)
    graph = Graph()
    for path, entry in entries.items():
        ancestors = _module_folders(path)
        _, is_installed, folder = path.rpartition(MODULES)
        if not is_installed:
            for names, dev in entry.groups():
                graph.ask_for(node.find_nested(names, ancestors, entries), dev=dev)
            continue
        place = locate(path if is_flat else folder)
        if not (entry.link or node.is_local(entry.version)):
            origin = str(entry.resolved)
            package = node.package(
                entry.name or folder, entry.version, place, origin=origin, installed_as=folder
            )
            package.dev = entry.dev
            graph.add(path, package)
        graph.require(path, node.find_nested(entry.shipped, ancestors, entries))
    return graph.lockfile()


def _flatten(nested: dict[str, _Nested], prefix: str) -> Iterator[tuple[str, _Entry]]:
    for folder, entry in nested.items():
        path = prefix + MODULES + folder
        is_alias = entry.version.startswith("npm:")
        name, version = node.split_name(entry.version[4:]) if is_alias else (folder, entry.version)
        requires = entry.requires if isinstance(entry.requires, dict) else entry.dependencies
        yield path, _Entry(name, dict(requires), version=version, resolved=entry.resolved, dev=entry.dev)
        yield from _flatten(entry.dependencies, f"{path}/")


def _module_folders(path: str) -> list[str]:
    folders = []
    while path:
        folders.append(f"{path}/{MODULES}")
        path = path.rpartition(f"/{MODULES}" if MODULES in path else "/")[0]
    return [*folders, MODULES]
