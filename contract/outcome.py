"""What a detector hands back: what it matched, what it examined and what it did not."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from contract.finding import Band, Place, Reachability, Review, Step


@dataclass(frozen=True, slots=True)
class Match:
    """A rule's hit. The scan makes a finding of it."""

    rule: str
    place: Place
    symbol: str = ""
    tokens: str = ""
    """The place's tokens without layout or comments, or a digest of them. They go into the id."""
    message: str = ""
    """One line on this case; the rule's title stands in when it is empty."""
    trace: tuple[Step, ...] = ()
    reachability: Reachability = Reachability.UNKNOWN
    confidence: float = 1.0
    """A factor from 0 to 1 on the rule's own confidence."""
    subject: str = ""
    """Tells apart flaws of one weakness at one place, such as two advisories on one package."""
    facts: tuple[tuple[str, str], ...] = ()
    """Named values for programs that read the report. They hold no text of the scanned code."""
    band: Band | None = None
    """Where it differs from the detector's."""
    review: Review | None = None


class SkipKind(StrEnum):
    """Why a file was not examined in full. `unreadable` and `abandoned` make the scan incomplete."""

    LEFT_OUT = "left-out"
    PARTLY_PARSED = "partly-parsed"
    BOUND_HIT = "bound-hit"
    NOT_CHECKED = "not-checked"
    UNREADABLE = "unreadable"
    ABANDONED = "abandoned"

    @property
    def is_gap(self) -> bool:
        return self in (SkipKind.UNREADABLE, SkipKind.ABANDONED)


@dataclass(frozen=True, slots=True, order=True)
class Skip:
    """A file or folder that was not examined, or not in full."""

    path: str
    kind: SkipKind
    reason: str
    remedy: str = ""
    """For a gap that the usual advice would not mend."""


@dataclass(frozen=True, slots=True)
class Outcome:
    matches: Sequence[Match] = ()
    examined: Sequence[str] = ()
    """The paths of the files that were looked at, partly parsed ones included."""
    skips: Sequence[Skip] = ()
    notes: Sequence[str] = ()
    """What a reader must know to weigh the result, such as the age of the data behind it."""
