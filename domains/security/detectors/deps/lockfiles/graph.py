"""What every format is read into: packages, each with the shortest chain that brings it in."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from enum import StrEnum

import msgspec

from contract.finding import Place
from domains.security.detectors.deps.lockfiles.source import CutShortError


class Unchecked(StrEnum):
    """Why advisories say nothing of a package."""

    UNPINNED = "not pinned to one version"
    FOREIGN = "not from a registry"
    UNLOCKED = "declared but not locked"
    UNORDERED = "with a version that cannot be compared"


class Package(msgspec.Struct, array_like=True):
    name: str
    version: str
    place: Place
    dev: bool | None = None
    """Whether only development needs it; none where the format does not tell."""
    direct: bool | None = None
    parent: int | None = None
    """The index of the package that brings it in."""
    alias: str = ""
    """The name under which it is installed, if that is another."""
    unchecked: Unchecked | None = None


class Lockfile(msgspec.Struct):
    packages: list[Package]
    """Those that ship come first, and a parent before its children."""
    omissions: list[str] = []
    """What the project installs that the file does not show."""
    includes: list[str] = []
    """The paths of further files of the same format."""
    is_for_development: bool = False

    def chain(self, package: Package, limit: int) -> list[Package]:
        """From the dependency that the project asks for down to `package`, or the last `limit` links."""
        chain = [package]
        while (parent := chain[-1].parent) is not None and len(chain) < limit:
            chain.append(self.packages[parent])
        return chain[::-1]


class Graph:
    """Entries under keys of the format's own. Edges to keys that are never added are ignored."""

    def __init__(self) -> None:
        self._packages: dict[Hashable, Package] = {}
        self._children: dict[Hashable, list[Hashable]] = defaultdict(list)
        self._roots: dict[bool | None, list[Hashable]] = defaultdict(list)

    def add(self, key: Hashable, package: Package) -> None:
        self._packages[key] = package

    def require(self, parent: Hashable, children: Iterable[Hashable]) -> None:
        self._children[parent] += children

    def ask_for(self, keys: Iterable[Hashable], *, dev: bool | None) -> None:
        """Mark the project's own dependencies."""
        self._roots[dev] += keys

    def lockfile(self) -> Lockfile:
        packages: list[Package] = []
        pending = dict(self._packages)

        def walk(starts: Iterable[Hashable], dev: bool | None) -> None:
            queue: deque[tuple[Hashable, int | None]] = deque((key, None) for key in starts)
            while queue:
                key, parent = queue.popleft()
                if package := pending.pop(key, None):
                    package.parent = parent
                    package.dev = dev if package.dev is None else package.dev
                    queue.extend((child, len(packages)) for child in self._children[key])
                    packages.append(package)

        if asked_for := {key for keys in self._roots.values() for key in keys}:
            for key, package in pending.items():
                package.direct = key in asked_for
        required = {child for children in self._children.values() for child in children}
        walk(self._roots[False], dev=False)
        walk(self._roots[None], dev=None)
        # What nothing accounts for may ship, so it is walked before anything is called development-only.
        walk([key for key in pending if key not in required and key not in asked_for], dev=None)
        walk(self._roots[True], dev=True)
        for key in list(pending):
            walk([key], dev=None)
        return Lockfile(packages)


def missing(name: str) -> CutShortError:
    """A file that ends between two entries still parses, but leaves a dependency without its entry."""
    return CutShortError(f"{name:.100} is required but has no entry")
