"""The manifest: what a scan examined, what it did not, and under which rules."""

from enum import StrEnum
from typing import Literal

from pydantic import ConfigDict, Field

from contract.configuration import GapKind
from contract.datafiles import DataModel, is_absent
from contract.finding import Band, SuppressionKind
from contract.governance import Score
from contract.ladder.records import LlmRecord
from contract.outcome import Skip
from contract.rules import Status


class DetectorState(StrEnum):
    """`idle`: it had nothing to do. `skipped`: the user turned it off."""

    RAN = "ran"
    IDLE = "idle"
    SKIPPED = "skipped"
    FAILED = "failed"


class DetectorRecord(DataModel):
    name: str
    domain: str
    band: Band
    classes: tuple[str, ...]
    state: DetectorState
    reason: str
    examined: int = Field(description="The number of files.")
    notes: tuple[str, ...] = Field(default=(), description="What a reader must know to weigh its result.")


class RuleRecord(DataModel):
    """How many findings a rule made, and what became of them."""

    id: str
    status: Status
    reported: int
    shadowed: int
    below_floor: int


class Gap(DataModel):
    """Something that should have been examined and was not. Unless waived, it makes the scan incomplete."""

    kind: GapKind
    subject: str
    reason: str
    remedy: str
    waiver: str | None = Field(default=None, description="The reason that the project gave for waiving it.")

    @property
    def reason_and_remedy(self) -> str:
        return f"{self.reason.rstrip('.')}. {self.remedy}"


class Coverage(DataModel):
    """Counts of files, within the paths that were asked for."""

    examined: dict[str, int] = Field(description="By language.")
    unread: dict[str, int] = Field(description="Source that no detector read, by language.")
    left_out: dict[str, int] = Field(description="Code that is not the project's own source, by role.")
    excluded: int = Field(description="By the configuration.")
    skips: tuple[Skip, ...]
    gaps: tuple[Gap, ...]

    @property
    def open_gaps(self) -> list[Gap]:
        return [gap for gap in self.gaps if not gap.waiver]


BlindSpotKind = Literal["no-detector", "unmeasured", "weak"]


class BlindSpot(DataModel):
    """A class that the scan cannot call clean. `weak`: the bench finds under half of its flaws caught."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    domain: str
    class_: str = Field(alias="class")
    kind: BlindSpotKind
    languages: tuple[str, ...]
    everywhere: bool = Field(description="In each language of the target in which the class can occur.")


SuppressionState = Literal["applied", "not-counted", "unused", "expired", "lapsed", "invalid"]


class Suppression(DataModel):
    """A suppression that a change adds, or one that does not work."""

    kind: SuppressionKind
    rule: str
    path: str = Field(description="The file of the finding that it is meant for.")
    line: int | None = Field(default=None, description="Of a comment.")
    finding: str | None = Field(default=None, description="The id that a record names.")
    reason: str
    state: SuppressionState
    note: str = Field(description="Why it is not applied, if it is not.")
    added: bool


class ChangeRecord(DataModel):
    """The change that was scanned."""

    base: str | None = Field(description="The commit that it starts from, unless it is the first.")
    until: str = Field(description='"the working tree", "the index" or a commit.')
    files: int = Field(description="Added, edited or deleted.")
    unread: tuple[str, ...] = Field(description="Changed code that no detector read.")
    fixed: int = Field(description="Findings of the base that are gone.")
    existing: int = Field(description="Findings that were there before, and are no worse.")
    edits_policy: bool = Field(description="Whether it edits the policy. The base's judged it all the same.")


class Manifest(DataModel):
    """What a scan examined, what it did not, and under which rules."""

    version: Literal[1] = 1
    tool_version: str
    paths: tuple[str, ...] = Field(description="What was asked for, from the project's root.")
    change: ChangeRecord | None = None
    suppressions: tuple[Suppression, ...] = ()
    detectors: tuple[DetectorRecord, ...]
    rules: tuple[RuleRecord, ...]
    coverage: Coverage
    blind_spots: tuple[BlindSpot, ...] = Field(description="Those that matter most come first.")
    scores: dict[str, Score] = Field(description="By domain.")
    llm: LlmRecord | None = Field(default=None, exclude_if=is_absent, description="Only under --llm.")
