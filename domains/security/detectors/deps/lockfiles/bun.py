"""Read bun.lock."""

import re
from typing import Annotated, Any

import msgspec
import pyjson5

from domains.security.detectors.deps.lockfiles import node
from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile
from domains.security.detectors.deps.lockfiles.source import Source, check_version, shaped

_NAME = re.compile(r"(?:@[^/]+/)?[^/]+")


class _Lock(msgspec.Struct):
    workspaces: dict[str, node.Declarer] = {}
    packages: dict[str, Annotated[list[Any], msgspec.Meta(min_length=1)]] = {}


def read(source: Source) -> Lockfile:
    data = source.table(_decode)
    check_version(data.get("lockfileVersion"), ("0", "1", "2"))
    lock = shaped(data, _Lock)
    locate = source.locator(r'"([^"\n]*)"\s*:\s*\[')
    graph = Graph()
    for workspace in lock.workspaces.values():
        for names, dev in workspace.groups():
            graph.ask_for(node.find_nested(names, [f"{workspace.name}/", ""], lock.packages), dev=dev)
    for key, (specifier, *rest) in lock.packages.items():
        name, version = node.split_name(shaped(specifier, str))
        nesting = _NAME.findall(key) or [name]
        if not node.is_local(version):
            graph.add(key, node.package(name, version, locate(key), installed_as=nesting[-1]))
        ancestors = ["/".join([*nesting[:depth], ""]) for depth in range(len(nesting), -1, -1)]
        details = shaped(next((item for item in rest if isinstance(item, dict)), {}), node.Declarer)
        graph.require(key, node.find_nested(details.shipped, ancestors, lock.packages))
    return graph.lockfile()


def _decode(text: str) -> object:
    try:
        return pyjson5.decode(text)
    except pyjson5.Json5Exception as error:
        raise ValueError(error.message) from None
