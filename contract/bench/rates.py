"""A share of cases, with the interval that its sample size leaves."""

import math
from statistics import NormalDist
from typing import Self

from pydantic import Field

from contract.datafiles import DataModel

CONFIDENCE = 0.95
DIGITS = 4


class Rate(DataModel):
    hits: int | float = Field(
        description="A case that was tried in several rolls counts by its share of them."
    )
    total: int
    value: float | None = Field(description="Null if there are no cases.")
    low: float = Field(description="Of the Wilson 95% interval.")
    high: float

    @classmethod
    def of(cls, hits: float, total: int) -> Self:
        low, high = wilson_interval(hits, total)
        return cls(
            hits=tidy(hits),
            total=total,
            value=round(hits / total, DIGITS) if total else None,
            low=round(low, DIGITS),
            high=round(high, DIGITS),
        )

    def is_under(self, limit: float) -> bool:
        """Compares the exact share, which rounding could lift over the limit."""
        return self.total > 0 and self.hits / self.total < limit

    def __str__(self) -> str:
        if self.value is None:
            return "no cases"
        return f"{self.value:.1%} ({self.hits:g} of {self.total}; {self.low:.1%} to {self.high:.1%})"


def tidy(count: float) -> int | float:
    """Whole where it can be, as it always is without rolls."""
    rounded = round(float(count), DIGITS)
    return int(rounded) if rounded.is_integer() else rounded


def wilson_interval(hits: float, total: int) -> tuple[float, float]:
    if not total:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (hits + z**2 / 2) / (total + z**2)
    margin = z * math.sqrt(hits * (total - hits) / total + z**2 / 4) / (total + z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)
