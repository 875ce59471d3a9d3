"""Rules as versioned data. A rule says what to look for and what to tell the user, never how bad it is."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import msgspec
from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, model_validator

from contract.datafiles import DataModel, load_toml, locate, validate
from contract.errors import ConfigurationError, suggest
from contract.finding import Confidence, Finding, Reachability

Pattern = TypeVar("Pattern", bound=BaseModel)


class Status(StrEnum):
    """`shadow` rules run and are counted, but are neither reported nor scored."""

    ENABLED = "enabled"
    SHADOW = "shadow"
    DISABLED = "disabled"


class Origin(msgspec.Struct, frozen=True):
    """Where a rule is written, and which detector interprets it."""

    path: Path
    index: int
    detector: str


class Rule(DataModel):
    """One `[[rule]]` table. A domain may extend it with keys of its own."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True, str_strip_whitespace=True)

    id: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._/-]*$")
    class_: str = Field(alias="class", min_length=1)
    title: str = Field(min_length=1)
    why: str = Field(min_length=1)
    fix: str = Field(min_length=1)
    tags: tuple[str, ...] = ()
    status: Status = Status.ENABLED
    confidence: Confidence = 0.9
    threshold: Confidence = 0.4
    evidence_floor: Reachability = Reachability.UNKNOWN
    masks: bool = False
    pattern: dict[str, Any] = Field(default_factory=dict)

    _origin: Origin = PrivateAttr()

    @model_validator(mode="before")
    @classmethod
    def _refuse_severity(cls, table: object) -> object:
        if isinstance(table, dict) and "severity" in table:
            raise ValueError('a rule has no severity, since the policy sets it; remove "severity"')
        return table

    @property
    def detector(self) -> str:
        # Pydantic's own way to a private attribute is slow, and every stage asks this of every rule.
        origin: Origin = (self.__pydantic_private__ or {})["_origin"]
        return origin.detector

    @property
    def weakness(self) -> str:
        """The kind of flaw. Findings of one weakness at one place are one finding."""
        return self.class_

    @property
    def report_tags(self) -> tuple[str, ...]:
        return self.tags

    @property
    def aliases(self) -> tuple[str, ...]:
        """The names by which a `nosec` comment can mean this rule."""
        return ()

    def has_evidence(self, finding: Finding) -> bool:
        """Whether the finding clears the rule's threshold and its evidence floor."""
        return finding.confidence >= self.threshold and finding.reachability.rank >= self.evidence_floor.rank

    def parse_pattern(self, model: type[Pattern]) -> Pattern:
        """Read `pattern` as the detector's own model, with errors that point into the rule's file."""
        return validate(self.pattern, model, self._origin.path, at=("rule", self._origin.index, "pattern"))

    def error(self, key: str, problem: str) -> ConfigurationError:
        """An error that points at one of this rule's keys."""
        place = locate(self._origin.path, ("rule", self._origin.index, key))
        return ConfigurationError(f"{place}: {problem}")

    @classmethod
    def load(cls, path: Path, detectors: Collection[str], owner: str | None = None) -> Iterator[Self]:
        """Read a rules file. It names one of `detectors`, unless it lies in the folder of its `owner`."""
        file = load_toml(path, _RulesFile)
        detector = owner or file.detector
        if detector not in detectors:
            problem = f'unknown detector "{detector}"' if detector else "name the detector for these rules"
            fix = suggest(detector, detectors)
            raise ConfigurationError(f"{locate(path, ['detector'])}: {problem}; {fix}")
        for index, table in enumerate(file.rule):
            rule = validate(table, cls, path, at=("rule", index))
            rule._origin = Origin(path, index, detector)
            yield rule


class _RulesFile(DataModel):
    version: Literal[1]
    detector: str = ""
    rule: tuple[dict[str, Any], ...] = ()


def index_rules(rules: Iterable[Rule]) -> dict[str, Rule]:
    """Key rules by their ids, which must differ across all domains."""
    by_id: dict[str, Rule] = {}
    for rule in rules:
        if by_id.setdefault(rule.id, rule) is not rule:
            raise rule.error("id", f'another rule is called "{rule.id}"; rename this one')
    return dict(sorted(by_id.items()))
