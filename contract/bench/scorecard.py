"""A sweep's figures, and whether they pass."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from pydantic import Field

from contract.bench.attribution import Deletion, FalseAlarm, Miss, delete_test, false_alarms_in, misses_in
from contract.bench.baseline import Baseline, losses
from contract.bench.corpus import Cell
from contract.bench.model_comparison import ModelComparison, compare_with_band_3
from contract.bench.recommendations import Recommendations, measure_rule, recommend
from contract.bench.suite import Suite
from contract.bench.sweep import CellResult, Figures, failures_in, measure, of_detectors
from contract.datafiles import DataModel, is_absent
from contract.discovery import Detector
from contract.wording import count

MIN_RECALL = 0.9
MAX_SAFE_FLAGGED = 0.1


class Scorecard(DataModel):
    """One domain's recall sweep. Without bands 1 and 2, the same input gives the same bytes."""

    version: Literal[1] = 1
    domain: str
    status: Literal["passed", "failed", "incomplete"]
    breaches: tuple[str, ...] = Field(description="Why it failed.")
    failures: tuple[str, ...] = Field(description="Twins that could not be examined in full.")
    lost: tuple[str, ...] | None = Field(description="Against the baseline; null if there is none.")
    written: tuple[str, ...] = Field(default=(), description="The files that --update wrote.")
    rolls: int
    other_band: int = Field(description="Cells left out, because their band did not run.")
    overall: Figures
    by_part: dict[str, Figures]
    by_language: dict[str, Figures]
    by_class: dict[str, Figures]
    by_detector: dict[str, Figures]
    by_rule: dict[str, Figures]
    misses: tuple[Miss, ...]
    false_alarms: tuple[FalseAlarm, ...]
    delete_test: tuple[Deletion, ...]
    recommendations: Recommendations
    llm: ModelComparison | None = Field(default=None, exclude_if=is_absent, description="Only under --llm.")


def make_scorecard(
    suite: Suite,
    swept: Sequence[CellResult],
    baseline: Baseline | None,
    *,
    accept_losses: bool = False,
    stale: Sequence[str] = (),
) -> Scorecard:
    """`stale` names the committed files that no longer match the results."""
    results = [result for result in swept if result.in_play]
    overall = measure(results)
    lost = tuple(losses(suite, baseline, swept)) if baseline else None
    llm = compare_with_band_3(suite, results)
    breaches = [*breaches_of(overall), *(llm.breaches() if llm else ())]
    if lost and not accept_losses:
        breaches.append(f"{count(len(lost), 'result')} lost against the baseline")
    breaches += [f"{path} is out of date; run: audit-bench run --update" for path in stale]
    failures = failures_in(results)
    return Scorecard(
        domain=suite.domain.name,
        status="incomplete" if failures else "failed" if breaches else "passed",
        breaches=tuple(breaches),
        failures=tuple(failures),
        lost=lost,
        rolls=max(map(suite.rolls_for, suite.cells), default=1),
        other_band=len(swept) - len(results),
        overall=overall,
        by_part=_grouped(results, lambda cell: cell.part),
        by_language=_grouped(results, lambda cell: cell.language),
        by_class=_grouped(results, lambda cell: cell.label.class_),
        by_detector={detector.name: _of_detector(suite, detector, results) for detector in suite.detectors},
        by_rule={name: measure_rule(rule, results) for name, rule in suite.rules.items()},
        misses=tuple(misses_in(suite, results)),
        false_alarms=tuple(false_alarms_in(results)),
        delete_test=tuple(delete_test(suite, results)),
        recommendations=recommend(suite, results),
        llm=llm,
    )


def breaches_of(figures: Figures) -> Iterator[str]:
    """The hard limits, which no score can make up for."""
    if not figures.recall.total:
        yield "no cell is admitted, so recall is not measured"
    if figures.recall.is_under(MIN_RECALL):
        yield f"recall is {figures.recall.value:.1%}, and must be at least {MIN_RECALL:.0%}"
    if figures.safe_flagged.total and not figures.safe_flagged.is_under(MAX_SAFE_FLAGGED):
        flagged = figures.safe_flagged.value
        yield f"{flagged:.1%} of the safe twins are flagged, and it must be under {MAX_SAFE_FLAGGED:.0%}"


def _grouped(results: Sequence[CellResult], key: Callable[[Cell], str]) -> dict[str, Figures]:
    groups = defaultdict(list)
    for result in results:
        groups[str(key(result.cell))].append(result)
    return {name: measure(group) for name, group in sorted(groups.items())}


def _of_detector(suite: Suite, detector: Detector, results: Sequence[CellResult]) -> Figures:
    tried = [result for result in results if detector in suite.detectors_for(result.cell)]
    own = [result for result in tried if suite.is_meant_for(result.cell, detector)]
    return measure(tried, of_detectors(detector.name), own)
