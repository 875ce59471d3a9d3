"""What the bench's tuning part and the team's triage say is wrong."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from contract.bench.attribution import false_alarms_in, misses_in
from contract.bench.recommendations import Recommendation, recommend
from contract.bench.request import Part
from contract.datafiles import DataModel
from domains.security.benchers.evolve.measurement import Measurement


class Signal(DataModel):
    kind: Literal["miss", "false-positive"]
    source: Literal["bench", "triage"]
    rule: str | None = Field(description="Null for a miss that no rule is meant to catch.")
    subject: str = Field(description="A cell, or the id of a finding in the team's code.")
    detail: str


class Nomination(DataModel):
    """Work for a person, since the loop writes no pattern."""

    cell: str
    task: str


class Signals(DataModel):
    version: Literal[1] = 1
    signals: tuple[Signal, ...]
    true_alerts: dict[str, int] = Field(description="Findings that are triaged as true, by rule.")
    recommendations: tuple[Recommendation, ...] = Field(description="The bench's, other than to keep.")
    nominations: tuple[Nomination, ...] = Field(description="For misses that the run before had too.")


def gather(measurement: Measurement, earlier: Signals | None) -> Signals:
    signals = tuple(_signals(measurement))
    missed_before = {one.subject for one in (earlier.signals if earlier else ()) if one.kind == "miss"}
    advice = recommend(measurement.suite, measurement.cells).rules
    return Signals(
        signals=signals,
        true_alerts=Counter(sorted(measurement.alerts[name].rule for name in measurement.true)),
        recommendations=tuple(one for one in advice if one.action != "keep"),
        nominations=tuple(
            Nomination(cell=one.subject, task=f"widen {one.rule}" if one.rule else "write a rule")
            for one in signals
            # A rule that is merely turned off needs no new pattern.
            if one.subject in missed_before
            and one.kind == "miss"
            and one.detail not in ("shadow", "disabled")
        ),
    )


def _signals(measurement: Measurement) -> Iterator[Signal]:
    tuning = [result for result in measurement.cells if result.cell.part == Part.TUNING]
    for miss in misses_in(measurement.suite, tuning):
        yield Signal(kind="miss", source="bench", rule=miss.rule, subject=miss.cell, detail=miss.cause)
    for alarm in false_alarms_in(tuning):
        yield Signal(
            kind="false-positive", source="bench", rule=alarm.rule, subject=alarm.cell, detail=alarm.place
        )
    for name in sorted(measurement.false):
        finding = measurement.alerts[name]
        detail = f"{finding.reachability}, at a confidence of {finding.confidence:g}"
        yield Signal(kind="false-positive", source="triage", rule=finding.rule, subject=name, detail=detail)
