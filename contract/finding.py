"""The finding: one flaw, where it is, how input gets there, and how to mend it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from contract.datafiles import DataModel, is_absent

Band = Literal[1, 2, 3]
Severity = Annotated[int, Field(ge=0, le=5, strict=True)]
Ruling = Literal["confirmed", "rejected", "unsure"]
Confidence = Annotated[float, Field(ge=0, le=1)]
SuppressionKind = Literal["baseline", "accepted", "false-positive", "inline"]

DETERMINISTIC_BAND = 3
MODEL_SLACK_LINES = 3
SEVERITY_NAMES = ("info", "minor", "low", "medium", "high", "critical")


class Reachability(StrEnum):
    """How well it is shown that an outsider can get to the flaw, weakest first."""

    UNKNOWN = "unknown"
    INFERRED = "inferred-file-surface"
    REACHABLE = "reachable"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {reachability: rank for rank, reachability in enumerate(Reachability)}


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """A span of a file's text. Lines and columns count characters from 1; the end column is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def is_address(self) -> bool:
        """Whether it is on a server, where lines mean nothing."""
        return "://" in self.path

    def overlaps(self, other: "Place") -> bool:
        return self == other or (
            self.path == other.path
            and (self.line, self.column) < (other.end_line, other.end_column)
            and (other.line, other.column) < (self.end_line, self.end_column)
        )


@dataclass(frozen=True, slots=True, order=True)
class Step:
    """One annotated place on the way from an input to the dangerous operation."""

    place: Place
    note: str


@dataclass(frozen=True, slots=True)
class Excuse:
    """Why a finding cannot block: it is only reported, or a person has suppressed it."""

    kind: Literal["report-only"] | SuppressionKind
    reason: str


@dataclass(frozen=True, slots=True)
class Review:
    """What a model made of a finding. A rule's finding has no rolls, and its review changes nothing."""

    votes: int
    rolls: int
    ruling: Ruling | None = None
    """The judge's, unless it gave none."""
    reason: str = ""

    @property
    def is_confirmed(self) -> bool:
        return 2 * self.votes > self.rolls and self.ruling == "confirmed"


class Finding(DataModel):
    """One flaw."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    id: str = Field(description="Stays the same when lines move or are reformatted.")
    fingerprint: str = Field(default="", description="Also stays the same when its function moves.")
    domain: str
    detector: str
    class_: str = Field(alias="class", description="The class of the domain's taxonomy.")
    weakness: str = Field(description="The domain's name for the kind of flaw.")
    rule: str
    title: str
    message: str = Field(description="What is wrong at this place, in one line.")
    why: str
    fix: str
    place: Place = Field(description="The dangerous operation.")
    symbol: str = Field(description="The function or class round the place; empty at top level.")
    subject: str = Field(default="", description="Tells apart flaws of one weakness at one place.")
    facts: dict[str, str] = Field(default_factory=dict, description="Named values, which vary by detector.")
    trace: tuple[Step, ...] = Field(description="From the input to the place; empty if there is no flow.")
    band: Band
    confidence: Confidence
    reachability: Reachability
    severity: Severity = Field(default=0, description="Set by the domain's policy alone.")
    excuse: Excuse | None = None
    blocking: bool = False
    change: Literal["new", "worse"] | None = Field(default=None, description="Set in the scan of a change.")
    review: Review | None = Field(default=None, exclude_if=is_absent, description="Only under --llm.")

    def points_at(self, path: str, lines: range) -> bool:
        """A rule points at its place. A model may also mean a line close by."""
        slack = 0 if self.band == DETERMINISTIC_BAND else MODEL_SLACK_LINES
        place = self.place
        return place.path == path and place.line - slack <= lines[-1] and lines[0] <= place.end_line + slack

    @property
    def is_unconfirmed(self) -> bool:
        """A model's finding counts only with most of its rolls and the judge behind it."""
        return self.band != DETERMINISTIC_BAND and self.review is not None and not self.review.is_confirmed

    @property
    def is_suppressed(self) -> bool:
        return self.excuse is not None and self.excuse.kind != "report-only"

    @property
    def is_false_positive(self) -> bool:
        return self.excuse is not None and self.excuse.kind == "false-positive"
