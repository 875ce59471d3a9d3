"""The admission gate: red on each flaw, green on each fix, however the code is spelt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from contract.bench.admission import untested_claims
from contract.bench.corpus import Cell, Files, Twin
from contract.bench.request import Part
from contract.bench.rewriting.cosmetics import restyle, restyled_lines
from contract.bench.rewriting.renaming import rename
from contract.bench.suite import Suite
from contract.bench.trials import Trial, run_trials
from contract.datafiles import DataModel
from contract.errors import suggest
from contract.finding import Finding

ADMISSION = "admission"


class Failure(DataModel):
    subject: str = Field(description="A cell, a detector or a rule.")
    case: str = Field(description="The twin and how it was rewritten, or `admission`.")
    problem: str
    found: tuple[str, ...] = Field(default=(), description="What the scan found instead.")
    held_out: bool = Field(
        default=False, description="The details are withheld, so that nobody tunes on them."
    )

    def __str__(self) -> str:
        return "\n    found ".join([f"{self.subject} [{self.case}]: {self.problem}", *self.found])


class Conformance(DataModel):
    """Whether one domain's detectors may be admitted."""

    version: Literal[1] = 1
    domain: str
    cells: int
    conforming: int
    known_misses: int
    known_false_alarms: int
    other_band: int = Field(description="Cells whose flaw is for a band that did not run.")
    not_renamed: int = Field(description="Cells in which no name could be changed.")
    outdated_marks: tuple[str, ...] = Field(description="Cells that are marked as wrong, and are right now.")
    failures: tuple[Failure, ...]


@dataclass(frozen=True, slots=True)
class CellCheck:
    failures: Sequence[Failure]
    outdated_marks: Sequence[str]
    renamed: bool


@dataclass(frozen=True, slots=True)
class _Case:
    twin: Twin
    rewriting: str
    files: Files
    lines: range | None
    """Where the finding must be. A flipped or idle guard moves lines, so there it may be anywhere."""


def check_suite(suite: Suite) -> Conformance:
    checks = list(suite.workers.map(check_cell, suite, suite.cells))
    return Conformance(
        domain=suite.domain.name,
        cells=len(checks),
        conforming=sum(not check.failures for check in checks),
        known_misses=sum(cell.label.known_miss for cell in suite.cells),
        known_false_alarms=sum(cell.label.known_false_alarm for cell in suite.cells),
        other_band=sum(not suite.band_ran(cell) for cell in suite.cells),
        not_renamed=sum(not check.renamed for check in checks),
        outdated_marks=tuple(mark for check in checks for mark in check.outdated_marks),
        failures=(*(failure for check in checks for failure in check.failures), *admission_failures(suite)),
    )


def admission_failures(suite: Suite) -> list[Failure]:
    return [
        Failure(subject=name, case=ADMISSION, problem=problem) for name, problem in untested_claims(suite)
    ]


def check_cell(suite: Suite, cell: Cell) -> CellCheck:
    """A twin is rewritten only while it passes, so that one fault is told once."""
    failures, outdated_marks, renamed = [], [], False
    settled: set[Twin] = set()
    for case in _cases(cell):
        renamed |= case.rewriting == "renamed"
        if case.twin in settled:
            continue
        trials = run_trials(suite, cell, case.files)
        wrong = [(problem, trial) for trial in trials if (problem := _problem(suite, cell, case, trial))]
        broken = [(problem, trial) for problem, trial in wrong if trial.failures]
        is_right = 2 * len(wrong) < len(trials)
        is_excused = cell.label.known_false_alarm if case.twin == Twin.SAFE else not suite.admits(cell)
        if broken or not (is_right or is_excused):
            problem, trial = (broken or wrong)[0]
            share = f", in {len(wrong)} of {len(trials)} rolls" if len(trials) > 1 else ""
            failures.append(_failure(suite, cell, case, problem + share, trial))
        if is_right and is_excused and (mark := _mark_of(cell, case.twin)):
            outdated_marks.append(f'{cell.name}: "{mark}"')
        if broken or is_excused or not is_right:
            settled.add(case.twin)
    return CellCheck(failures, outdated_marks, renamed)


def _cases(cell: Cell) -> Iterator[_Case]:
    line = cell.label.line
    for twin, files in cell.twins.items():
        lines = cell.lines if twin == Twin.VULN else None
        yield _Case(twin, "", files, lines)
        if twin not in (Twin.VULN, Twin.SAFE):
            continue
        yield _Case(
            twin, "restyled", restyle(files), lines and restyled_lines(cell.path, files[cell.path], line)
        )
        if (renamed := rename(files, cell.label.pinned)) != files:
            yield _Case(twin, "renamed", renamed, lines)


def _problem(suite: Suite, cell: Cell, case: _Case, trial: Trial) -> str | None:
    label = cell.label
    if trial.failures:
        return "; ".join(trial.failures)
    if case.twin == Twin.SAFE:
        return f"expected no {label.class_}" if any(map(cell.is_of_class, trial.reported)) else None
    if label.rule and label.rule not in suite.project.rules:
        return f'no rule is called "{label.rule}"; {suggest(label.rule, suite.project.rules)}'
    if not suite.detectors_for(cell):
        return f'no detector claims {label.class_}; write one, or mark the cell "known_miss"'
    rule = label.rule if label.rule in suite.rules else None
    if any(rule in (None, found.rule) and cell.is_shown_by(found, case.lines) for found in trial.emitted):
        return None
    return f"expected {rule or label.class_}" + (f" at {cell.path}:{case.lines[0]}" if case.lines else "")


def _mark_of(cell: Cell, twin: Twin) -> str | None:
    if twin == Twin.SAFE:
        return "known_false_alarm"
    return "known_miss" if twin == Twin.VULN and cell.label.known_miss else None


def _failure(suite: Suite, cell: Cell, case: _Case, problem: str, trial: Trial) -> Failure:
    name = ", ".join(filter(None, (case.twin, case.rewriting)))
    if cell.part == Part.HELD_OUT and not suite.request.filters.cells and not trial.failures:
        mark = "known_false_alarm" if case.twin == Twin.SAFE else "known_miss"
        problem = f'held out: do not tune on it; undo what broke it, or mark it "{mark}"'
        return Failure(subject=cell.name, case=name, problem=problem, held_out=True)
    found = [
        *map(_describe, trial.reported),
        *(f"{_describe(finding)} (in shadow)" for finding in trial.shadowed),
        *(f"{_describe(finding)} (under the rule's floor)" for finding in trial.below_floor),
    ]
    return Failure(subject=cell.name, case=name, problem=problem, found=tuple(dict.fromkeys(found)))


def _describe(finding: Finding) -> str:
    evidence = f"{finding.reachability}, confidence {finding.confidence:g}"
    return f"{finding.rule} at {finding.place.path}:{finding.place.line}, {evidence}: {finding.message}"
