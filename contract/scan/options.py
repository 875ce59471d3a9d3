"""What the caller asks of a scan, beyond the project's configuration."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from contract.ladder.llm import Llm
    from contract.target import Memory


class LeftOutRole(StrEnum):
    TEST = "test"
    VENDORED = "vendored"
    GENERATED = "generated"
    MINIFIED = "minified"


@dataclass(frozen=True, kw_only=True)
class Options:
    only: Collection[str] = ()
    skip: Collection[str] = ()
    requests: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The domains that are asked for, each with what it is to examine in place of the selected files."""
    include: Collection[LeftOutRole] = ()
    fail_on: int | None = None
    min_score: float | None = None
    jobs: int | None = None
    """One for each core, if unset."""
    use_cache: bool = False
    use_baseline: bool = True
    own_domains: Sequence[Path] = ()
    data: Path | None = None
    """A folder that stands in for the outside data that the user has fetched, as a corpus cell's does."""
    ceiling: Path | None = None
    """A folder to take for the project's root, so that nothing above it is read."""
    memory: "Memory | None" = None
    """Shared by the scans that are to keep each other's work warm."""
    llm: "Llm | None" = None
    """Turns on bands 1 and 2."""
    is_preview: bool = False
    """Whether `audit-gate scan` only shows what the model would be sent."""
