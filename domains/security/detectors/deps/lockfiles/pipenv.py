"""Read Pipfile.lock."""

from typing import Any

import msgspec

from domains.security.detectors.deps.lockfiles.graph import Lockfile, Package, Unchecked
from domains.security.detectors.deps.lockfiles.source import JSON_OBJECT_KEY, Source, check_version, shaped

_DEVELOPMENT = {"default": False, "develop": True}


class _Entry(msgspec.Struct):
    version: str = ""
    path: str = ""
    file: str = ""
    ref: str = ""


def read(source: Source) -> Lockfile:
    data = source.table(msgspec.json.decode)
    check_version(shaped(data.pop("_meta", {}), dict[str, Any]).get("pipfile-spec"), ("6",))
    locate = source.locator(JSON_OBJECT_KEY)
    packages = []
    for group, entries in shaped(data, dict[str, dict[str, _Entry]]).items():
        for name, entry in entries.items():
            package = Package(name, entry.version.lstrip("="), locate(name), _DEVELOPMENT.get(group))
            if entry.path or entry.file or entry.ref:
                package.unchecked = Unchecked.FOREIGN
            elif not entry.version.startswith("==") or "*" in entry.version:
                package.version, package.unchecked = "", Unchecked.UNPINNED
            if entry.path != ".":
                packages.append(package)
    return Lockfile(sorted(packages, key=lambda package: package.dev is True))
