"""Read pnpm-lock.yaml."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from domains.security.detectors.deps.documents import yaml_documents
from domains.security.detectors.deps.lockfiles import node
from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile, missing
from domains.security.detectors.deps.lockfiles.source import CutShortError, Source, check_version, shaped

_KEY = r"""^  (?:\? )?['"]?([^\s'"][^'"\n]*?)['"]?(?::(?: \{\})?)?$"""
_KEY_OF_VERSION_5 = re.compile(r"/((?:@[^/]+/)?[^/]+)/(\d[^_]*)")


class _Entry(node.Declarer):
    version: str = ""
    dev: bool | None = None


class _Document(node.Declarer):
    """Before version 9, a project without workspaces stands at the top."""

    importers: dict[str, node.Declarer] = {}  # noqa: RUF012 - msgspec copies defaults.
    packages: dict[str, _Entry] = {}  # noqa: RUF012
    snapshots: dict[str, _Entry] | None = None


def read(source: Source) -> Lockfile:
    """A first document, if there are two, locks the package manager and its plug-ins."""
    documents = [shaped(data, dict[str, Any]) for data in source.parse(yaml_documents) or [{}]]
    locate = source.locator(_KEY)
    graph = Graph()
    for number, data in enumerate(documents, 1):
        check_version(version := data.get("lockfileVersion"), ("5", "6", "7", "9"))
        is_version_5 = str(version).startswith("5")
        document = shaped(data, _Document)
        if not (document.importers or document.packages or str(version) < "7"):
            raise CutShortError('it has no "importers"')
        places = {key: locate(key) for key in document.packages}
        # From version 9 a package stands once under `packages`, and under `snapshots` for each set of peers.
        entries = document.packages if str(version) < "7" else document.snapshots or {}
        for importer in (document, *document.importers.values()):
            for declared, dev in importer.groups():
                keys = ((number, key) for key, _ in _resolve(declared, entries))
                graph.ask_for(keys, dev=dev or number < len(documents))
        aliases = {
            key: name
            for importer in (document, *document.importers.values())
            for key, name in _resolve(importer.dev_dependencies | importer.shipped, entries)
        }
        for key, entry in entries.items():
            plain = key if key in places else key.partition("(")[0]
            if plain not in places:
                raise missing(plain)
            name, release = _identify(key, is_version_5)
            if not node.is_local(release):
                package = node.package(
                    entry.name or name, release, places[plain], installed_as=aliases.get(key, "")
                )
                package.dev = entry.dev
                graph.add((number, key), package)
            required = _resolve(entry.optional_dependencies | entry.dependencies, entries)
            graph.require((number, key), ((number, child) for child, _ in required))
    return graph.lockfile()


def _identify(key: str, is_version_5: bool) -> tuple[str, str]:
    if is_version_5 and (match := _KEY_OF_VERSION_5.match(key)):
        return match[1], match[2]
    if key.startswith("file:"):
        return key, key
    return node.split_name(key.removeprefix("/").partition("(")[0])


def _resolve(declared: Mapping[str, Any], entries: Mapping[str, _Entry]) -> Iterator[tuple[str, str]]:
    """The key of each dependency, and the name under which it is installed."""
    for name, value in declared.items():
        reference = str(value.get("version") if isinstance(value, dict) else value)
        if reference.startswith("link:"):
            continue
        spellings = (f"{name}@{reference}", f"/{name}@{reference}", f"/{name}/{reference}", reference)
        key = next((spelling for spelling in spellings if spelling in entries), None)
        if key is None:
            raise missing(name)
        yield key, name
