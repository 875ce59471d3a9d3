"""What the caller asks of the bench."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from contract.ladder.arguments import MIN_ROLLS

DEFAULT_TOLERANCE = 0.05


class Part(StrEnum):
    TUNING = "tuning"
    HELD_OUT = "held-out"


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A cell must pass each filter that is set."""

    classes: Collection[str] = ()
    cells: Collection[str] = ()
    languages: Collection[str] = ()
    part: Part | None = None

    def __bool__(self) -> bool:
        return bool(self.classes or self.cells or self.languages or self.part)


@dataclass(frozen=True, kw_only=True)
class Request:
    domains: Collection[str] = ()
    detectors: Collection[str] = ()
    filters: Filters = field(default_factory=Filters)
    corpus: Path | None = None
    """In place of the domain's own."""
    project: Path | None = None
    """Whose configuration and ledger apply, in place of the defaults."""
    own_domains: Sequence[Path] = ()
    llm: bool = False
    model: str | None = None
    budget: int | None = None
    rolls: int = MIN_ROLLS
    tolerance: float = DEFAULT_TOLERANCE
    """How much recall a model may cost, and how many more safe twins it may flag, as shares."""
    jobs: int | None = None

    @property
    def is_narrowed(self) -> bool:
        return bool(self.filters or self.detectors)
