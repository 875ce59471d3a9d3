"""The files that a sweep leaves: the committed baseline and meter, and the run's own artifacts."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from contract.bench.baseline import Baseline
from contract.bench.corpus import BASELINE_FILE
from contract.bench.meter import shipped_meter_file
from contract.bench.metering import distinct_pairs, make_meter
from contract.bench.scorecard import Scorecard
from contract.bench.suite import Suite
from contract.bench.sweep import CellResult
from contract.console import to_json
from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.saving import save


def committed_records(suite: Suite, results: Sequence[CellResult]) -> dict[Path, str]:
    """A team's own cells have a baseline too, but say nothing in the meter that scans read."""
    records = {suite.corpus / BASELINE_FILE: Baseline.of(suite, results).model_dump()}
    if not suite.request.corpus:
        meter = make_meter(suite, distinct_pairs(suite, results))
        records[shipped_meter_file(suite.domain)] = meter.model_dump(exclude_defaults=True)
    return {path: to_json(record) for path, record in records.items()}


def artifacts_of(card: Scorecard, folder: Path) -> dict[Path, str]:
    return {
        folder / f"{card.domain}-scorecard.json": to_json(card.model_dump()),
        folder / f"{card.domain}-recommendations.json": to_json(card.recommendations.model_dump()),
    }


def outdated(records: Mapping[Path, str]) -> Iterator[Path]:
    for path, text in records.items():
        try:
            is_current = read_text(path) == text
        except ConfigurationError:
            is_current = False
        if not is_current:
            yield path


def write_records(records: Mapping[Path, str]) -> None:
    for path, text in records.items():
        save(path, text)
