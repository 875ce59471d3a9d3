"""Scan both twins of every cell, and count what a choice of the findings gets right."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from pydantic import Field

from contract.bench.corpus import Cell, Twin
from contract.bench.rates import Rate
from contract.bench.suite import Suite
from contract.bench.trials import Trial, run_trials
from contract.datafiles import DataModel
from contract.finding import Finding
from contract.scan.merging import merge

Lens = Callable[[Trial], Iterable[Finding]]
"""Which of a trial's findings to count."""


class UnexaminedTwinError(Exception):
    """A detector failed on a twin, so what it catches is not known."""


def as_reported(trial: Trial) -> Iterable[Finding]:
    return trial.reported


def of_detectors(*names: str) -> Lens:
    return lambda trial: (finding for finding in trial.emitted if finding.detector in names)


def of_rule(name: str) -> Lens:
    """A rule in shadow is counted as if it were enabled."""
    return lambda trial: (finding for finding in (*trial.emitted, *trial.shadowed) if finding.rule == name)


@dataclass(frozen=True, slots=True)
class CellResult:
    cell: Cell
    admitted: bool
    in_play: bool
    """False if the flaw is for a band that did not run, and nothing that ran claims it."""
    vuln: Sequence[Trial]
    """One for each roll."""
    safe: Sequence[Trial]

    def caught(self, lens: Lens = as_reported) -> float:
        """The share of the rolls that show the flaw."""
        return fmean(any(map(self.shows_flaw, lens(trial))) for trial in self.vuln)

    def flagged(self, lens: Lens = as_reported) -> float:
        """The share of the rolls that find the cell's class in its safe twin."""
        return fmean(bool(alarms) for alarms in self.false_alarms(lens))

    def false_alarms(self, lens: Lens = as_reported) -> list[list[Finding]]:
        """For each roll. Findings of other classes may be true, since a cell is labelled for one alone."""
        return [merge(filter(self.cell.is_of_class, lens(trial))) for trial in self.safe]

    def shows_flaw(self, finding: Finding) -> bool:
        return self.cell.is_shown_by(finding, self.cell.lines)


class Figures(DataModel):
    recall: Rate = Field(description="Over the admitted cells.")
    recall_with_known_misses: Rate
    precision: Rate = Field(description="Flaws caught, among those and the false alarms.")
    safe_flagged: Rate


def sweep(suite: Suite) -> list[CellResult]:
    trials = suite.workers.map(_try_twins, suite, suite.cells)
    return [
        CellResult(cell, suite.admits(cell), suite.band_ran(cell) or bool(suite.detectors_for(cell)), *pair)
        for cell, pair in zip(suite.cells, trials, strict=True)
    ]


def sweep_in_full(suite: Suite) -> list[CellResult]:
    """For results that have no way to say that they are incomplete."""
    results = sweep(suite)
    if failures := failures_in(results):
        raise UnexaminedTwinError(f"{failures[0]}; audit-bench run lists every such twin")
    return results


def measure(
    results: Sequence[CellResult], lens: Lens = as_reported, own: Sequence[CellResult] | None = None
) -> Figures:
    """Recall is over the `own` cells, if only some of the results are the lens's to catch."""
    own = results if own is None else own
    admitted = [result for result in own if result.admitted]
    true = sum(result.caught(lens) for result in results)
    false = sum(fmean(map(len, result.false_alarms(lens))) for result in results)
    reports = round(true + false)
    return Figures(
        recall=Rate.of(sum(result.caught(lens) for result in admitted), len(admitted)),
        recall_with_known_misses=Rate.of(sum(result.caught(lens) for result in own), len(own)),
        # Rolls make the counts fractional, and an interval needs a whole number of cases.
        precision=Rate.of(true * reports / (true + false) if reports else 0, reports),
        safe_flagged=Rate.of(sum(result.flagged(lens) for result in results), len(results)),
    )


def failures_in(results: Iterable[CellResult]) -> list[str]:
    """Twins that were not examined in full. No figure can be trusted while there is one."""
    failures = (
        f"{result.cell.name} [{twin}]: {failure}"
        for result in results
        for twin, trials in ((Twin.VULN, result.vuln), (Twin.SAFE, result.safe))
        for trial in trials
        for failure in trial.failures
    )
    return list(dict.fromkeys(failures))


def _try_twins(suite: Suite, cell: Cell) -> tuple[list[Trial], list[Trial]]:
    return run_trials(suite, cell, cell.twins[Twin.VULN]), run_trials(suite, cell, cell.twins[Twin.SAFE])
