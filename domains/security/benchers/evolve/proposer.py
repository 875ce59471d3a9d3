"""Propose edits without a model: for each rule, the gentlest that the signals support."""

from collections.abc import Iterator, Sequence

from contract.bench.recommendations import MIN_PRECISION, measure_rule
from contract.bench.request import Part
from contract.bench.scorecard import MAX_SAFE_FLAGGED
from contract.bench.sweep import CellResult, measure
from contract.finding import Reachability
from contract.rules import Rule, Status
from contract.wording import count
from domains.security.benchers.evolve.edits import Edit, Proposal
from domains.security.benchers.evolve.journal import Journal, Outcome
from domains.security.benchers.evolve.measurement import Measurement
from domains.security.benchers.evolve.signals import Signals
from domains.security.benchers.evolve.validator import violation

# Fewer say more about one corner of the code than about the rule.
MIN_FALSE_ALERTS_TO_SHADOW = 3
THRESHOLD_STEP = 0.01


def propose(measurement: Measurement, signals: Signals, journal: Journal) -> Proposal:
    """New edits go together, since two noisy rules may each hide the other's mending. Retries go alone."""
    chosen = []
    for rule in measurement.suite.rules.values():
        allowed = (
            one for one in _options(rule, measurement, signals) if not violation(one, measurement.project)
        )
        if edit := next(filter(None, (_if_worth_trying(one, journal) for one in allowed)), None):
            chosen.append(edit)
    retries = [edit for edit in chosen if edit.retry]
    return Proposal(edits=tuple(retries[:1] or chosen))


def _if_worth_trying(edit: Edit, journal: Journal) -> Edit | None:
    refused = (
        tried.is_same_as(edit) and tried.reason == edit.reason
        for entry in journal.rounds
        if entry.outcome == Outcome.REJECTED
        for tried in entry.edits
    )
    setbacks = list(journal.setbacks(edit))
    if any(refused) or any(entry.undoes for entry, _ in setbacks):
        return None
    alone = [tried for entry, tried in setbacks if len(entry.edits) == 1]
    if any(tried.reason == edit.reason for tried in alone):
        return None
    retry = "the evidence has changed" if alone else "it was reverted among others" if setbacks else ""
    return edit.model_copy(update={"retry": retry})


def _options(rule: Rule, measurement: Measurement, signals: Signals) -> Iterator[Edit]:
    """Floors come before shadow."""

    def edit(field: str, value: str | float, reason: str) -> Edit:
        plain = value if isinstance(value, float) else str(value)
        return Edit(lever="rule", target=rule.id, field=field, value=plain, reason=reason)

    tuning = [result for result in measurement.cells if result.cell.part == Part.TUNING]
    own = {name: finding for name, finding in measurement.alerts.items() if finding.rule == rule.id}
    false, true = own.keys() & measurement.false, own.keys() & measurement.true
    needed = true | {name for name, finding in own.items() if finding.blocking}

    for advice in (one for one in signals.recommendations if one.rule == rule.id):
        if advice.value is not None and rule.status == Status.ENABLED:
            field = advice.action.replace("-", "_")
            if needed <= _raised(rule.model_copy(update={field: advice.value}), measurement):
                yield edit(field, advice.value, f"on the bench, {advice.reason}")
        # The team may have shadowed it for what it says of their code.
        elif advice.action == "enable" and not _raised(rule, measurement):
            yield edit("status", Status.ENABLED, f"on the bench, {advice.reason}")
    if rule.status != Status.ENABLED:
        return

    floors = []
    for field, value in _stricter_floors(rule, [own[name].confidence for name in false]):
        stricter = rule.model_copy(update={field: value})
        left = _raised(stricter, measurement)
        if false - left and needed <= left and _catches(stricter, tuning) == _catches(rule, tuning):
            floors.append((len(false - left), field, value))
    for dropped, field, value in sorted(floors, key=lambda floor: -floor[0]):
        yield edit(field, value, f"it drops {dropped} of {count(len(false), 'finding')} triaged as false")

    if not needed and (noise := _noise(rule, len(false), tuning)):
        yield edit("status", Status.SHADOW, noise)


def _stricter_floors(rule: Rule, confidences: Sequence[float]) -> Iterator[tuple[str, Reachability | float]]:
    if confidences:
        yield from (
            ("evidence_floor", floor) for floor in Reachability if floor.rank > rule.evidence_floor.rank
        )
    yield from (("threshold", round(value + THRESHOLD_STEP, 4)) for value in sorted(set(confidences)))


def _raised(rule: Rule, measurement: Measurement) -> set[str]:
    """What the rule would raise in the team's code."""
    return {f.id for f in measurement.own.candidates if f.rule == rule.id and rule.has_evidence(f)}


def _catches(rule: Rule, results: Sequence[CellResult]) -> list[float]:
    return [
        result.caught(lambda trial: (f for f in trial.emitted if f.rule == rule.id and rule.has_evidence(f)))
        for result in results
    ]


def _noise(rule: Rule, false_alerts: int, tuning: Sequence[CellResult]) -> str | None:
    if false_alerts >= MIN_FALSE_ALERTS_TO_SHADOW:
        return f"{count(false_alerts, 'finding')} triaged as false, and none as true"
    precision = measure_rule(rule, tuning).precision
    if precision.is_under(MIN_PRECISION) and (
        precision.high < MIN_PRECISION or not measure(tuning).safe_flagged.is_under(MAX_SAFE_FLAGGED)
    ):
        return f"on the bench, its precision is {precision}"
    return None
