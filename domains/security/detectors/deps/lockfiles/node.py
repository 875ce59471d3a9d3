"""What npm, pnpm, Yarn and Bun share: declared dependencies, and the way packages are named and found."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import Any

import msgspec

from contract.finding import Place
from domains.security.detectors.deps.lockfiles.graph import Package, Unchecked
from domains.security.detectors.deps.lockfiles.source import Source, shaped

_LOCAL = ("workspace:", "link:", "portal:", "file:", "root:")
_FROM_GIT = re.compile(r"git[+:@]|github:|https?://codeload\.github\.com/|.*\.git#")


class Declarer(msgspec.Struct, rename="camel"):
    """A package.json, or what a lockfile keeps of one."""

    name: str = ""
    dependencies: dict[str, Any] = {}
    optional_dependencies: dict[str, Any] = {}
    peer_dependencies: dict[str, Any] = {}
    dev_dependencies: dict[str, Any] = {}

    @property
    def shipped(self) -> dict[str, Any]:
        return self.peer_dependencies | self.optional_dependencies | self.dependencies

    def groups(self) -> Iterator[tuple[dict[str, Any], bool]]:
        """The dependencies of a project, and whether only its development needs them."""
        yield self.shipped, False
        yield self.dev_dependencies, True


def read_manifest(source: Source) -> Declarer:
    return shaped(source.parse(msgspec.json.decode), Declarer)


def split_name(specifier: str) -> tuple[str, str]:
    """`@scope/name@rest` into the name and the rest."""
    name, _, rest = specifier[1:].partition("@")
    return specifier[:1] + name, rest


def is_local(reference: str) -> bool:
    """Whether it names a folder of the project. An archive there is someone else's code."""
    return reference.startswith(_LOCAL) and not re.search(r"\.(tgz|tar\.gz|tar)\b", reference)


def package(name: str, version: str, place: Place, *, origin: str = "", installed_as: str = "") -> Package:
    """Where a version would stand, formats put the address of a package that is not from a registry."""
    is_release = version[:1].isdigit() and not (_FROM_GIT.match(origin) or origin.startswith(_LOCAL))
    return Package(
        name,
        version if is_release else "",
        place,
        alias="" if installed_as == name else installed_as,
        unchecked=None if is_release else Unchecked.FOREIGN,
    )


def find_nested(names: Iterable[str], ancestors: list[str], keys: Container[str]) -> Iterator[str]:
    """Find each name as Node does: under the nearest of the prefixes `ancestors` that has it."""
    for name in names:
        for prefix in ancestors:
            if prefix + name in keys:
                yield prefix + name
                break
