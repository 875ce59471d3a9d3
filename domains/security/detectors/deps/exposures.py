"""Pair the packages of a lockfile with the flaws that affect them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from domains.security.detectors.deps.advisories.advisory import Advisory, Flaw, merge_aliases
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.lockfiles.graph import Lockfile, Package, Unchecked


@dataclass(frozen=True, slots=True)
class Exposure:
    ecosystem: Ecosystem
    lockfile: Lockfile
    package: Package
    flaws: Sequence[Flaw]


def find_exposures(
    ecosystem: Ecosystem, lockfile: Lockfile, advisories: Mapping[str, Sequence[Advisory]]
) -> Iterator[Exposure]:
    """Once for each version of a package, by its copy that ships. Marks those that cannot be compared."""
    seen = set()
    for package in sorted(lockfile.packages, key=lambda package: package.dev is True):
        name = ecosystem.normalise(package.name)
        if name in advisories and (name, package.version, package.unchecked) not in seen:
            seen.add((name, package.version, package.unchecked))
            if flaws := merge_aliases(_affecting(ecosystem, package, advisories[name])):
                yield Exposure(ecosystem, lockfile, package, flaws)


def _affecting(ecosystem: Ecosystem, package: Package, advisories: Sequence[Advisory]) -> list[Advisory]:
    if package.unchecked == Unchecked.FOREIGN:
        return []
    if package.unchecked:
        # Whichever version gets installed, it is malware.
        return [advisory for advisory in advisories if advisory.malicious and advisory.affects_every_version]
    affecting = []
    for advisory in advisories:
        try:
            if advisory.affects(ecosystem, package.version):
                affecting.append(advisory)
        except ValueError:
            package.unchecked = Unchecked.UNORDERED
    return affecting
