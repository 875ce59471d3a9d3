"""The coverage meter: for each class and language, whether it is measured, and with what result."""

from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict, Field

from contract.bench.taxonomy import taxonomy_folder
from contract.datafiles import DataModel, is_absent
from contract.discovery import Domain
from contract.installation import INSTALLATION
from contract.scan.cache import Cache, cache_folder, installation_digest

MIN_PAIRS = 5


class State(StrEnum):
    MEASURED = "measured"
    UNMEASURED = "unmeasured"
    NO_DETECTOR = "no-detector"


class Square(DataModel):
    """One class in one language."""

    state: State
    detectors: tuple[str, ...] = Field(default=(), description="Those that claim it.")
    tried_by: tuple[str, ...] = Field(default=(), description="Those of them that ran on its pairs.")
    pairs: int = Field(default=0, description="Distinct ones, known misses included.")
    caught: int | float = 0
    flagged: int | float = Field(default=0, description="Safe twins.")
    recall: float | None = Field(default=None, description="With known misses; null unless measured.")


class Row(DataModel):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    class_: str = Field(alias="class")
    title: str
    band: int
    squares: dict[str, Square] = Field(description="By column; only where the class can occur.")


class Meter(DataModel):
    """What the bench has measured of one domain."""

    version: Literal[1]
    domain: str
    languages: dict[str, tuple[str, ...]] = Field(description="Each column, and what is counted in it.")
    rows: tuple[Row, ...]
    model: str | None = Field(default=None, exclude_if=is_absent, description="That bands 1 and 2 ran on.")

    def squares_in(self, state: State) -> int:
        return sum(square.state == state for row in self.rows for square in row.squares.values())


def shipped_meter_file(domain: Domain) -> Path:
    """Where `audit-bench run --update` leaves the meter, for scans to read."""
    return taxonomy_folder(domain) / "coverage.json"


def model_meters(domain: Domain) -> Cache:
    """Where `audit-bench run --llm` leaves each model's meter, by its identity. New prompts outdate them."""
    code = installation_digest(INSTALLATION / "contract", domain.folder)
    return Cache(cache_folder(), f"meters {domain.name} {code}")
