"""Recommend a status, threshold or evidence floor for each rule, from the tuning part alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from pydantic import Field

from contract.bench.attribution import Miss, misses_in
from contract.bench.request import Part
from contract.bench.suite import Suite
from contract.bench.sweep import CellResult, Figures, Lens, measure, of_rule
from contract.datafiles import DataModel
from contract.finding import Reachability
from contract.rules import Rule, Status

MIN_PRECISION = 0.9

Action = Literal["keep", "enable", "shadow", "disable", "threshold", "evidence-floor"]


class Recommendation(DataModel):
    rule: str
    status: Status = Field(description="As it is now.")
    action: Action
    value: float | Reachability | None = Field(description="The new threshold or evidence floor.")
    reason: str
    figures: Figures = Field(description="On the tuning part, as the rule is now.")


class Recommendations(DataModel):
    """What to change about each rule, and the flaws that need a new one."""

    version: Literal[1] = 1
    domain: str
    rules: tuple[Recommendation, ...]
    coverage_gaps: tuple[Miss, ...]


@dataclass(frozen=True, slots=True)
class _Effect:
    caught: Sequence[float]
    false_alarms: float

    def improves_on(self, other: "_Effect") -> bool:
        """No flaw may be traded for quiet, nor quiet for a flaw."""
        loses_nothing = all(new >= old for new, old in zip(self.caught, other.caught, strict=True))
        return self != other and loses_nothing and self.false_alarms <= other.false_alarms


def recommend(suite: Suite, results: Sequence[CellResult]) -> Recommendations:
    tuning = [result for result in results if result.cell.part == Part.TUNING]
    return Recommendations(
        domain=suite.domain.name,
        rules=tuple(_recommend(rule, tuning) for rule in suite.rules.values()),
        coverage_gaps=tuple(miss for miss in misses_in(suite, tuning) if miss.rule is None),
    )


def measure_rule(rule: Rule, results: Sequence[CellResult]) -> Figures:
    """Recall on the cells that name the rule; the rest on all cells of its class."""
    of_class = [result for result in results if result.cell.label.class_ == rule.class_]
    return measure(of_class, of_rule(rule.id), [r for r in of_class if r.cell.label.rule == rule.id])


def _recommend(rule: Rule, results: Sequence[CellResult]) -> Recommendation:
    figures = measure_rule(rule, results)
    of_class = [result for result in results if result.cell.label.class_ == rule.class_]
    action, value, reason = _best_floor(rule, of_class) or _best_status(rule, figures)
    return Recommendation(
        rule=rule.id, status=rule.status, action=action, value=value, reason=reason, figures=figures
    )


def _best_floor(rule: Rule, results: Sequence[CellResult]) -> tuple[Action, float | Reachability, str] | None:
    """A floor that lets nothing through would turn the rule off by another name, so it is never chosen."""
    now = _effect(rule, results)
    better = [
        (effect, action, value)
        for action, value, changed in _alternatives(rule, results)
        if (effect := _effect(changed, results)).improves_on(now) and any(effect.caught)
    ]
    if not better:
        return None
    effect, action, value = max(better, key=lambda option: sum(option[0].caught) - option[0].false_alarms)
    caught = f"flaws caught go from {sum(now.caught):g} to {sum(effect.caught):g}"
    return action, value, f"{caught}, false alarms from {now.false_alarms:g} to {effect.false_alarms:g}"


def _alternatives(
    rule: Rule, results: Sequence[CellResult]
) -> Iterator[tuple[Action, float | Reachability, Rule]]:
    """The smallest change first, since the first of equals is chosen."""
    for floor in sorted(Reachability, key=lambda floor: abs(floor.rank - rule.evidence_floor.rank)):
        yield "evidence-floor", floor, rule.model_copy(update={"evidence_floor": floor})
    trials = (trial for result in results for trial in (*result.vuln, *result.safe))
    seen = {found.confidence for trial in trials for found in trial.candidates if found.rule == rule.id}
    for threshold in sorted(seen, key=lambda threshold: (abs(threshold - rule.threshold), threshold)):
        yield "threshold", threshold, rule.model_copy(update={"threshold": threshold})


def _effect(rule: Rule, results: Sequence[CellResult]) -> _Effect:
    lens = _under_floors_of(rule)
    false_alarms = sum(fmean(map(len, result.false_alarms(lens))) for result in results)
    return _Effect([result.caught(lens) for result in results], false_alarms)


def _under_floors_of(rule: Rule) -> Lens:
    return lambda trial: (f for f in trial.candidates if f.rule == rule.id and rule.has_evidence(f))


def _best_status(rule: Rule, figures: Figures) -> tuple[Action, None, str]:
    precision = figures.precision
    if rule.status == Status.DISABLED:
        return "keep", None, "it does not run; put it in shadow to measure it"
    if not precision.total:
        return "keep", None, "it fired on no tuning cell"
    reason = f"its precision is {precision}"
    if rule.status == Status.ENABLED:
        # One false alarm in a few cells is too little evidence to silence a rule on.
        return "shadow" if precision.high < MIN_PRECISION else "keep", None, reason
    if not precision.hits:
        return "disable", None, reason
    return "keep" if precision.is_under(MIN_PRECISION) else "enable", None, reason
