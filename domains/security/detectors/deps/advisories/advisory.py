"""An advisory as it bears on one package, and what a version's advisories come to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import msgspec

from contract.linking import linked_groups
from domains.security.detectors.deps.advisories.versions import canonical, order
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.policy import AdvisoryRating

EventKind = Literal["introduced", "fixed", "last_affected", "limit"]
Event = tuple[EventKind, str]
Range = list[Event]

FROM_THE_START: Event = ("introduced", "0")
WORST_FIRST: tuple[AdvisoryRating, ...] = get_args(AdvisoryRating)

# The most widely known name stands for its aliases.
_PREFIXES = ("MAL-", "CVE-", "GHSA-", "")


class Advisory(msgspec.Struct, array_like=True):
    id: str
    aliases: list[str]
    summary: str
    rating: AdvisoryRating
    malicious: bool
    ranges: list[Range]
    versions: set[str]
    """In their canonical spelling."""

    @property
    def names(self) -> list[str]:
        return [self.id, *self.aliases]

    def affects(self, ecosystem: Ecosystem, version: str) -> bool:
        """Raises `ValueError` if that hangs on a version that cannot be compared."""
        return (
            self.affects_every_version
            or (bool(self.versions) and canonical(ecosystem, version) in self.versions)
            or any(_contains(events, ecosystem, version) for events in self.ranges)
        )

    @property
    def affects_every_version(self) -> bool:
        return [FROM_THE_START] in self.ranges


@dataclass(frozen=True, slots=True)
class Flaw:
    """The advisories that are aliases of each other."""

    names: Sequence[str]
    """The best known first."""
    advisories: Sequence[Advisory]

    @property
    def rating(self) -> AdvisoryRating:
        return min((advisory.rating for advisory in self.advisories), key=WORST_FIRST.index)

    @property
    def malicious(self) -> bool:
        return any(advisory.malicious for advisory in self.advisories)

    @property
    def summary(self) -> str:
        return next(filter(None, (advisory.summary for advisory in self.advisories)), "")

    def lowest_fix(self, ecosystem: Ecosystem, version: str) -> str | None:
        """The lowest later version that is named as a fix, and that none of the advisories affects."""
        ranges = (events for advisory in self.advisories for events in advisory.ranges)
        fixes = sorted({bound for events in ranges for kind, bound in events if kind == "fixed"})
        try:
            for fix in sorted(fixes, key=lambda fix: order(ecosystem, fix)):
                is_later = order(ecosystem, fix) > order(ecosystem, version)
                if is_later and not any(advisory.affects(ecosystem, fix) for advisory in self.advisories):
                    return fix
        except ValueError:
            pass
        return None


def merge_aliases(advisories: Iterable[Advisory]) -> list[Flaw]:
    """Being an alias is symmetric and transitive."""
    best_known_first = sorted(advisories, key=lambda advisory: _renown(advisory.id))
    flaws = (
        Flaw(sorted({name for advisory in group for name in advisory.names}, key=_renown), group)
        for group in linked_groups(best_known_first, lambda advisory: advisory.names)
    )
    return sorted(flaws, key=lambda flaw: flaw.names[0])


def _renown(name: str) -> tuple[int, str]:
    return next(rank for rank, prefix in enumerate(_PREFIXES) if name.startswith(prefix)), name


def _contains(events: Range, ecosystem: Ecosystem, version: str) -> bool:
    key = order(ecosystem, version)
    limits = [bound for kind, bound in events if kind == "limit"]
    if limits and not any(limit == "*" or key < order(ecosystem, limit) for limit in limits):
        return False
    bounds = [
        (order(ecosystem, event[1]), event[0])
        for event in events
        if event != FROM_THE_START and event[0] != "limit"
    ]
    is_affected = FROM_THE_START in events
    # The sort is stable, so that where two events name one version their author's order decides.
    for bound, kind in sorted(bounds, key=lambda event: event[0]):
        if key > bound or (key == bound and kind != "last_affected"):
            is_affected = kind == "introduced"
    return is_affected
