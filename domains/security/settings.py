"""The `[security]` table of a project's configuration."""

from datetime import date
from typing import Annotated

from pydantic import Field, StringConstraints

from contract.configuration import ProjectFile
from contract.datafiles import DataModel
from contract.finding import Confidence, Reachability
from contract.rules import Status

Weight = Annotated[float, Field(ge=0, le=1_000_000)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Share = Annotated[float, Field(ge=0, le=1)]


class Floors(DataModel):
    """The least evidence that any rule needs to report. A rule may ask for more."""

    threshold: Confidence = 0.0
    evidence_floor: Reachability = Reachability.UNKNOWN


class Tuning(DataModel):
    """Changes to one rule. What is unset stays as it was."""

    status: Status | None = None
    threshold: Confidence | None = None
    evidence_floor: Reachability | None = None


class Weights(DataModel):
    """The penalty for one reachable finding, by the name of its severity."""

    critical: Weight = 50
    high: Weight = 25
    medium: Weight = 10
    low: Weight = 2
    minor: Weight = 1
    info: Weight = 0


class Reach(DataModel):
    """The share of its weight that a finding costs."""

    reachable: Share = 1.0
    inferred: Share = Field(default=0.6, alias="inferred-file-surface")
    unknown: Share = 0.4
    false_positive: Share = Field(default=0.1, alias="false-positive")


class ScoreConstants(DataModel):
    scale: float = Field(default=60, gt=0, le=1_000_000)
    weights: Weights = Field(default_factory=Weights)
    reach: Reach = Field(default_factory=Reach)


class ScoreSettings(ScoreConstants):
    minimum: float = Field(default=80, ge=0, le=100)
    blocking: bool = False


class Bounds(DataModel):
    """How far `audit-bench evolve` may go."""

    lowest_threshold: Confidence = 0.2
    highest_threshold: Confidence = 0.9
    highest_evidence_floor: Reachability = Reachability.REACHABLE
    score_factor: float = Field(default=2, ge=1, le=100)
    """A score constant stays within this factor of its default."""


class AdvisoryException(DataModel):
    """An advisory that the project knowingly lives with, by its id or any alias."""

    advisory: Text
    package: Text | None = None
    reason: Text
    until: date | None = None
    """The last day on which it holds, in UTC."""


class DependencySettings(DataModel):
    development: bool = True
    """Whether to report flaws of packages that only development needs. Malware is reported regardless."""
    exceptions: tuple[AdvisoryException, ...] = ()


class Access(DataModel):
    """What a team knows of its own access control, where the code does not show it."""

    authentication: tuple[str, ...] = ()
    """Names of decorators, middleware and functions that let only a known caller through."""
    authorization: tuple[str, ...] = ()
    public: tuple[str, ...] = ()
    """Patterns for the paths, or the handlers' names, of routes that are open on purpose."""


class SecuritySettings(DataModel):
    models: tuple[ProjectFile, ...] = ()
    """The project's own sources, sinks and sanitisers, as absolute paths."""
    rules: tuple[ProjectFile, ...] = ()
    library: bool | None = None
    """Whether public functions are entry points; detected when unset."""
    access: Access = Field(default_factory=Access)
    policy: ProjectFile | None = None
    ledger: ProjectFile | None = None
    dependencies: DependencySettings = Field(default_factory=DependencySettings)
    floors: Floors = Field(default_factory=Floors)
    overrides: dict[str, Tuning] = Field(default_factory=dict)
    score: ScoreSettings = Field(default_factory=ScoreSettings)
    evolve: Bounds = Field(default_factory=Bounds)
