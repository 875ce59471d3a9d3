"""Say whose fault each miss and false alarm is, and what each detector alone catches."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from contract.bench.rates import Rate, tidy
from contract.bench.request import Part
from contract.bench.suite import Suite
from contract.bench.sweep import CellResult, of_detectors
from contract.datafiles import DataModel
from contract.rules import Status

Cause = Literal["not-matched", "below-floor", "shadow", "disabled", "coverage-gap"]


class Miss(DataModel):
    cell: str
    language: str
    part: Part
    known: bool = Field(description="The cell is not admitted.")
    rule: str | None = Field(description="Null for a coverage gap: no rule is meant to catch it.")
    cause: Cause
    caught: int | float = Field(description="The share of the rolls that did catch it.")


class FalseAlarm(DataModel):
    cell: str
    language: str
    part: Part
    known: bool
    rule: str
    place: str


class Deletion(DataModel):
    """What the gate would lose with one detector."""

    detector: str
    catches: int | float
    alone: tuple[str, ...] = Field(description="The cells that no other detector catches.")
    recall_without: Rate = Field(description="With known misses.")


def misses_in(suite: Suite, results: Sequence[CellResult]) -> Iterator[Miss]:
    for result in results:
        if (caught := result.caught()) < 1:
            cell = result.cell
            rule, cause = _blame(suite, result)
            yield Miss(
                cell=cell.name,
                language=cell.language,
                part=cell.part,
                known=not result.admitted,
                rule=rule,
                cause=cause,
                caught=tidy(caught),
            )


def false_alarms_in(results: Sequence[CellResult]) -> Iterator[FalseAlarm]:
    for result in results:
        cell = result.cell
        findings = (finding for roll in result.false_alarms() for finding in roll)
        for rule, path, line in sorted({(f.rule, f.place.path, f.place.line) for f in findings}):
            yield FalseAlarm(
                cell=cell.name,
                language=cell.language,
                part=cell.part,
                known=cell.label.known_false_alarm,
                rule=rule,
                place=f"{path}:{line}",
            )


def delete_test(suite: Suite, results: Sequence[CellResult]) -> Iterator[Deletion]:
    names = [detector.name for detector in suite.detectors]
    for name in names:
        with_it = [result.caught(of_detectors(name)) for result in results]
        others = of_detectors(*(other for other in names if other != name))
        without = [result.caught(others) for result in results]
        yield Deletion(
            detector=name,
            catches=tidy(sum(with_it)),
            alone=tuple(
                result.cell.name
                for result, own, rest in zip(results, with_it, without, strict=True)
                if own > 1 / 2 >= rest
            ),
            recall_without=Rate.of(sum(without), len(results)),
        )


def _blame(suite: Suite, result: CellResult) -> tuple[str | None, Cause]:
    """A rule that saw the flaw and was held back comes before the one that the cell names."""
    for trial in result.vuln:
        if finding := next(filter(result.shows_flaw, trial.shadowed), None):
            return finding.rule, "shadow"
        if finding := next(filter(result.shows_flaw, trial.below_floor), None):
            return finding.rule, "below-floor"
    if rule := suite.project.rules.get(result.cell.label.rule or ""):
        return rule.id, "disabled" if rule.status == Status.DISABLED else "not-matched"
    sometimes = (found for trial in result.vuln for found in trial.reported if result.shows_flaw(found))
    if finding := next(sometimes, None):
        return finding.rule, "not-matched"
    return None, "coverage-gap"
