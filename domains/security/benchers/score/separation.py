"""Score both twins of each cell, and measure how far apart the scores lie."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal, cast

from pydantic import Field

from contract.bench.rates import DIGITS, Rate
from contract.bench.request import Part
from contract.bench.suite import Suite
from contract.bench.sweep import CellResult
from contract.datafiles import DataModel
from domains.security.governance import SecurityGovernance
from domains.security.score import SecurityScore, compute_score
from domains.security.settings import ScoreSettings


class Cut(DataModel):
    """What a minimum score would stop."""

    minimum: float
    vulnerable_under: Rate
    fixed_under: Rate


class Level(DataModel):
    """The vulnerable twins whose worst finding has one severity."""

    severity: int | None = Field(description="Null for those with no finding.")
    pairs: int
    median_score: float
    under_minimum: int


class Separation(DataModel):
    version: Literal[1] = 1
    constants: ScoreSettings
    ordered: Rate = Field(description="Pairs whose vulnerable twin scores lower than its fix.")
    auc: float = Field(description="The chance that any vulnerable twin scores lower than any fixed one.")
    configured: Cut
    best_on_held_out: Cut | None = Field(description="The minimum that is best on the tuning part.")
    levels: tuple[Level, ...]


@dataclass(frozen=True, slots=True)
class _Pair:
    part: Part
    vulnerable: SecurityScore
    fixed: SecurityScore


def measure_separation(suite: Suite, results: Sequence[CellResult]) -> Separation:
    constants = cast(SecurityGovernance, suite.project.governance[suite.domain.name]).scoring
    pairs = [
        _Pair(
            result.cell.part,
            compute_score(result.vuln[0].reported, constants, ()),
            compute_score(result.safe[0].reported, constants, ()),
        )
        for result in results
    ]
    tuning = [pair for pair in pairs if pair.part == Part.TUNING]
    held_out = [pair for pair in pairs if pair.part == Part.HELD_OUT]
    return Separation(
        constants=constants,
        ordered=Rate.of(sum(pair.vulnerable.value < pair.fixed.value for pair in pairs), len(pairs)),
        auc=round(_auc(pairs), DIGITS),
        configured=_cut(pairs, constants.minimum),
        best_on_held_out=_cut(held_out, _best_minimum(tuning)) if tuning and held_out else None,
        levels=_levels(pairs, constants.minimum),
    )


def _auc(pairs: Sequence[_Pair]) -> float:
    """A tie counts as half."""
    vulnerable = sorted(pair.vulnerable.value for pair in pairs)
    lower = sum(
        bisect_left(vulnerable, pair.fixed.value) + bisect_right(vulnerable, pair.fixed.value)
        for pair in pairs
    )
    return lower / 2 / len(pairs) ** 2


def _cut(pairs: Sequence[_Pair], minimum: float) -> Cut:
    return Cut(
        minimum=minimum,
        vulnerable_under=Rate.of(sum(pair.vulnerable.value < minimum for pair in pairs), len(pairs)),
        fixed_under=Rate.of(sum(pair.fixed.value < minimum for pair in pairs), len(pairs)),
    )


def _best_minimum(pairs: Sequence[_Pair]) -> float:
    """The lowest of those that stop the most vulnerable twins beyond the fixed ones."""
    values = sorted({score.value for pair in pairs for score in (pair.vulnerable, pair.fixed)})
    cuts = (_cut(pairs, minimum) for minimum in values)
    return max(cuts, key=lambda cut: cut.vulnerable_under.hits - cut.fixed_under.hits).minimum


def _levels(pairs: Sequence[_Pair], minimum: float) -> tuple[Level, ...]:
    scores = defaultdict(list)
    for pair in pairs:
        scores[pair.vulnerable.max_severity].append(pair.vulnerable.value)
    return tuple(
        Level(
            severity=severity,
            pairs=len(values),
            median_score=round(median(values), 1),
            under_minimum=sum(value < minimum for value in values),
        )
        for severity in (5, 4, 3, 2, 1, 0, None)
        if (values := scores[severity])
    )
