"""The committed record of what the deterministic detectors get right, which no change may take back."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pydantic import Field

from contract.bench.corpus import BASELINE_FILE
from contract.bench.suite import Suite, is_deterministic
from contract.bench.sweep import CellResult, of_detectors
from contract.datafiles import DataModel, load_json


class Baseline(DataModel):
    version: Literal[1]
    caught: dict[str, tuple[str, ...]] = Field(description="Cells whose flaw is caught, by detector.")
    quiet: tuple[str, ...] = Field(description="Cells whose safe twin is not flagged.")

    @classmethod
    def of(cls, suite: Suite, results: Sequence[CellResult]) -> Self:
        names = [detector.name for detector in suite.detectors if is_deterministic(detector)]
        return cls(
            version=1,
            caught={
                name: tuple(result.cell.name for result in results if result.caught(of_detectors(name)))
                for name in names
            },
            quiet=tuple(result.cell.name for result in results if not result.flagged(of_detectors(*names))),
        )


def load_baseline(suite: Suite) -> Baseline | None:
    path = suite.corpus / BASELINE_FILE
    return load_json(path, Baseline) if path.exists() else None


def losses(suite: Suite, before: Baseline, results: Sequence[CellResult]) -> Iterator[str]:
    """Marking a cell as known, or deleting it, does not hide its loss."""
    now, request = Baseline.of(suite, results), suite.request
    compared = now.caught if request.detectors else before.caught
    was_caught = {cell for detector in compared for cell in before.caught.get(detector, ())}
    is_caught = {cell for cells in now.caught.values() for cell in cells}
    present = {result.cell.name for result in results}
    for cell in sorted((was_caught & present) - is_caught):
        yield f"{cell}: the flaw is no longer caught"
    for cell in sorted(present.intersection(before.quiet).difference(now.quiet)):
        yield f"{cell}: the safe twin is flagged now"
    if not request.is_narrowed:
        for cell in sorted(was_caught.union(before.quiet) - present):
            yield f"{cell}: the cell is gone"
