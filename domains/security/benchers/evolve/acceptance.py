"""The hard gate of a round. The score is a condition beside the others, and can make up for none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from pydantic import Field

from contract.bench.request import Part
from contract.bench.scorecard import breaches_of
from contract.bench.sweep import Figures, measure
from contract.bench.trials import Trial
from contract.datafiles import DataModel
from contract.finding import Finding
from contract.rules import Status
from contract.wording import first_few
from domains.security.benchers.evolve.edits import Proposal
from domains.security.benchers.evolve.measurement import Measurement
from domains.security.benchers.evolve.validator import governance_of
from domains.security.score import compute_score


class Standing(DataModel):
    bench: Figures
    held_score: float | None = Field(description="The mean of the held-out safe twins, if there are any.")
    true_alerts: int = Field(description="Findings in the team's code that it has triaged as true.")
    false_alerts: int


@dataclass(frozen=True)
class Seen:
    """A measurement, seen by the constants and the scope of an earlier one: bending those wins nothing."""

    measurement: Measurement
    by: Measurement

    @cached_property
    def caught(self) -> set[str]:
        return {result.cell.name for result in self.measurement.cells if result.caught(self._counted)}

    @cached_property
    def flagged(self) -> set[str]:
        return {result.cell.name for result in self.measurement.cells if result.flagged(self._counted)}

    @cached_property
    def alerts(self) -> set[str]:
        return {name for name, finding in self.measurement.alerts.items() if self._counts(finding)}

    @cached_property
    def standing(self) -> Standing:
        cells, constants = self.measurement.cells, governance_of(self.by.project).scoring
        held = [result.safe[0] for result in cells if result.cell.part == Part.HELD_OUT]
        scores = [compute_score(self._as_rated_before(trial), constants, ()).value for trial in held]
        return Standing(
            bench=measure(cells, self._counted),
            held_score=round(fmean(scores), 4) if scores else None,
            true_alerts=len(self.alerts.intersection(self.measurement.true)),
            false_alerts=len(self.alerts.intersection(self.measurement.false)),
        )

    def _counted(self, trial: Trial) -> Iterator[Finding]:
        return filter(self._counts, trial.reported)

    def _counts(self, finding: Finding) -> bool:
        """A finding that is put out of scope can no longer block, and so is as good as lost."""
        before, now = (governance_of(one.project).ratings for one in (self.by, self.measurement))
        return finding.rule not in before or now[finding.rule].static or not before[finding.rule].static

    def _as_rated_before(self, trial: Trial) -> list[Finding]:
        before = governance_of(self.by.project)
        known = (finding for finding in trial.reported if finding.rule in before.ratings)
        return [finding.model_copy(update={"excuse": before.excuse(finding)}) for finding in known]


@dataclass(frozen=True)
class Judgement:
    before: Standing
    after: Standing
    objections: Sequence[str]
    lost_cells: Sequence[str]
    silenced: Sequence[str]


def judge(proposal: Proposal, earlier: Measurement, later: Measurement) -> Judgement:
    before, after = Seen(earlier, earlier), Seen(later, earlier)
    lost, silenced = before.caught - after.caught, before.alerts - after.alerts
    objections = [*breaches_of(after.standing.bench)]
    old, new = before.standing.held_score, after.standing.held_score
    if old is not None and new is not None and new < old:
        objections.append(f"the score on the held-out part falls from {old:g} to {new:g}")
    regressions = {
        "no longer caught, and not predicted": lost - _predicted(proposal, earlier),
        "newly flagged, though safe": after.flagged - before.flagged,
        "no longer under the minimum score": _stopped(earlier) - _stopped(later) - lost,
        "lost, though triaged as true": silenced.intersection(earlier.true),
        "lost, though it blocks and is not triaged": {
            name for name in silenced if earlier.alerts[name].blocking
        },
        "raised again, though triaged as false": (after.alerts - before.alerts).intersection(later.false),
    }
    objections += [f"{what}: {first_few(sorted(names))}" for what, names in regressions.items() if names]
    if lost and not (before.flagged - after.flagged or silenced.intersection(earlier.false)):
        objections.append("it loses cells, and drops no false alarm for them")
    untriaged = silenced.difference(earlier.true, earlier.false)
    return Judgement(before.standing, after.standing, objections, sorted(lost), sorted(untriaged))


def _predicted(proposal: Proposal, earlier: Measurement) -> set[str]:
    """To shadow a rule is to give up what it catches."""
    shadowed = {edit.target for edit in proposal.edits if edit.value == Status.SHADOW}
    theirs = (
        result.cell.name
        for result in earlier.cells
        if result.caught(lambda trial: (finding for finding in trial.emitted if finding.rule in shadowed))
    )
    return {*proposal.expects_to_lose, *theirs}


def _stopped(measurement: Measurement) -> set[str]:
    """The flaws that the minimum score would stop, under the measurement's own constants."""
    constants = governance_of(measurement.project).scoring
    return {
        result.cell.name
        for result in measurement.cells
        if result.caught() and compute_score(result.vuln[0].reported, constants, ()).gate.below_minimum
    }
