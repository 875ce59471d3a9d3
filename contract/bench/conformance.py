"""The admission gate: red on each flaw, green on each fix, however the code is spelt."""

from collections.abc import Iterator
from dataclasses import dataclass

from contract.bench.corpus import Cell, Files, Twin
from contract.bench.rewriting.cosmetics import restyle, restyled_lines
from contract.bench.rewriting.renaming import rename
from contract.bench.trials import run_trial
from contract.finding import Finding
from contract.scan.options import Options


@dataclass(frozen=True, slots=True)
class Failure:
    cell: str
    case: str
    problem: str
    found: tuple[str, ...] = ()


def check_cell(options: Options, cell: Cell) -> list[Failure]:
    failures = []
    failed = set()
    for twin, variant, files, lines in _cases(cell):
        if twin in failed:
            continue
        trial = run_trial(files, options)
        own = [f for f in trial.reported if f.class_ == cell.label.class_]
        if trial.failures:
            problem = "; ".join(trial.failures)
        elif twin == Twin.SAFE:
            problem = "expected no finding" if own and not cell.label.known_false_alarm else ""
        else:
            hit = any(
                cell.label.rule in (None, f.rule)
                and (
                    not lines
                    or (
                        f.place.path == cell.path
                        and f.place.line <= lines[-1]
                        and lines[0] <= f.place.end_line
                    )
                )
                for f in own
            )
            where = f" at {cell.path}:{lines[0]}" if lines else ""
            problem = "" if hit or cell.label.known_miss else f"expected {cell.label.rule}{where}"
        if problem:
            failed.add(twin)
            found = [*map(_describe, trial.reported), *(f"{_describe(f)} (withheld)" for f in trial.withheld)]
            failures.append(Failure(cell.name, f"{twin}{variant}", problem, tuple(found)))
    return failures


def _describe(f: Finding) -> str:
    place = f"{f.place.path}:{f.place.line}"
    return f"{f.rule} at {place}, {f.reachability}, confidence {f.confidence:g}: {f.message}"


def _cases(cell: Cell) -> Iterator[tuple[Twin, str, Files, range | None]]:
    line = cell.label.line
    for twin, files in cell.twins.items():
        lines = range(line, line + 1) if twin == Twin.VULN else None
        yield twin, "", files, lines
        if twin in (Twin.VULN, Twin.SAFE):
            yield (
                twin,
                ", restyled",
                restyle(files),
                lines and restyled_lines(cell.path, files[cell.path], line),
            )
            yield twin, ", renamed", rename(files, cell.label.pinned), lines
