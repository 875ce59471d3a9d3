"""Rank the gaps in the coverage meter, and route each to the band that should close it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Literal

from pydantic import ConfigDict, Field

from contract.bench.corpus import Twin
from contract.bench.meter import MIN_PAIRS, Meter, Square, State
from contract.bench.metering import Pairs
from contract.bench.scorecard import MIN_RECALL
from contract.bench.suite import Suite
from contract.bench.sweep import CellResult
from contract.bench.taxonomy import ANY, OTHER, FlawClass, Taxonomy
from contract.datafiles import DataModel
from contract.finding import DETERMINISTIC_BAND, Band
from contract.scan.run import Report

PAIRS_TO_CONTRADICT = 3
FACTOR_IF_FOUND = 2


class Kind(StrEnum):
    CONTRADICTED = "contradicted-claim"
    NO_DETECTOR = "no-detector"
    LOW_RECALL = "low-recall"
    NO_CELLS = "no-cells"
    NOT_RUN = "not-run"
    TOO_FEW_CELLS = "too-few-cells"


# A false claim is worst, since people rely on it. Low recall adds the share that is missed.
_URGENCY = {
    Kind.CONTRADICTED: 6,
    Kind.NO_DETECTOR: 4,
    Kind.LOW_RECALL: 3,
    Kind.NO_CELLS: 3,
    Kind.NOT_RUN: 2,
    Kind.TOO_FEW_CELLS: 1,
}


class Work(DataModel):
    """One kind of gap in one class."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    class_: str = Field(alias="class")
    kind: Kind
    priority: float
    band: Band
    why_this_band: str
    evidence: dict[str, str] = Field(description="By language.")
    findings: int = Field(description="Of this class, in the scan that was given.")


class Critique(DataModel):
    """The next work on one domain, the most urgent first."""

    version: Literal[1] = 1
    domain: str
    ranked_for_scan: bool
    exposure: dict[str, float] = Field(description="Each language's share in the ranking.")
    work: tuple[Work, ...]


def criticise(suite: Suite, meter: Meter, pairs: Pairs, scan: Report | None) -> Critique:
    exposure = _exposure(suite.taxonomy, scan)
    found = Counter(finding.class_ for finding in scan.findings) if scan else Counter()
    work = [
        item
        for row in meter.rows
        for item in _work_on(
            suite.taxonomy.by_id[row.class_], row.squares, pairs, exposure, found[row.class_]
        )
    ]
    return Critique(
        domain=meter.domain,
        ranked_for_scan=scan is not None,
        exposure={name: round(share, 3) for name, share in exposure.items()},
        work=tuple(sorted(work, key=lambda item: -item.priority)),
    )


def _exposure(taxonomy: Taxonomy, scan: Report | None) -> dict[str, float]:
    """By the scan's files. Without a scan, the taxonomy's languages count alike."""
    files = Counter(list(taxonomy.languages))
    if scan:
        coverage, files = scan.manifest.coverage, Counter()
        for language, number in (*coverage.examined.items(), *coverage.unread.items()):
            files[taxonomy.column(language)] += number
        del files[OTHER]
    return {name: number / files.total() for name, number in files.most_common()}


def _work_on(
    flaw: FlawClass, squares: Mapping[str, Square], pairs: Pairs, exposure: Mapping[str, float], findings: int
) -> Iterator[Work]:
    gaps: dict[tuple[Kind, Band, str], dict[str, Square]] = defaultdict(dict)
    for column, square in squares.items():
        if (column == ANY or column in exposure) and (kind := _kind_of(square)):
            gaps[kind, *route(flaw, pairs.get((flaw.id, column), ()))][column] = square
    for (kind, band, reason), alike in gaps.items():
        urgency = sum(exposure.get(column, 1) * _urgency(kind, square) for column, square in alike.items())
        yield Work(
            class_=flaw.id,
            kind=kind,
            priority=round(flaw.weight * urgency * (FACTOR_IF_FOUND if findings else 1), 2),
            band=band,
            why_this_band=reason,
            evidence={column: _evidence(kind, square) for column, square in alike.items()},
            findings=findings,
        )


def route(flaw: FlawClass, pairs: Sequence[CellResult]) -> tuple[Band, str]:
    """Only what is decidable goes to band 3. What one pass over one file cannot settle goes to band 2."""
    if flaw.band == DETERMINISTIC_BAND:
        return 3, "a rule can decide it"
    if flaw.band == 2:
        return 2, "it takes context from several files, and no rule can decide it"
    missed = [pair for pair in pairs if pair.caught() < 1]
    if any(len(pair.cell.twins[Twin.VULN]) > 1 for pair in missed):
        return 2, "a missed cell spans several files"
    if any(pair.caught() for pair in missed):
        return 2, "single rolls disagree"
    return 1, "reading one file can settle it"


def _kind_of(square: Square) -> Kind | None:
    if square.state == State.NO_DETECTOR:
        return Kind.NO_DETECTOR
    if not square.pairs:
        return Kind.NO_CELLS
    if not square.tried_by:
        return Kind.NOT_RUN
    # A detector that flags the fix as often as the flaw does not detect the class either.
    if square.pairs >= PAIRS_TO_CONTRADICT and square.caught <= square.flagged:
        return Kind.CONTRADICTED
    if square.recall is None:
        return Kind.TOO_FEW_CELLS
    return Kind.LOW_RECALL if square.recall < MIN_RECALL else None


def _urgency(kind: Kind, square: Square) -> float:
    return _URGENCY[kind] + (1 - square.caught / square.pairs if kind == Kind.LOW_RECALL else 0)


def _evidence(kind: Kind, square: Square) -> str:
    detectors = ", ".join(square.detectors)
    caught = f"{square.caught:g} of {square.pairs} caught"
    return {
        Kind.CONTRADICTED: f"claimed by {detectors}; {caught}, {square.flagged:g} fixes flagged",
        Kind.NO_DETECTOR: f"{square.pairs} of {MIN_PAIRS} pairs ready" if square.pairs else "no cells either",
        Kind.LOW_RECALL: caught,
        Kind.NO_CELLS: f"claimed by {detectors}",
        Kind.NOT_RUN: f"claimed by {detectors}, which did not run",
        Kind.TOO_FEW_CELLS: f"{square.pairs} of {MIN_PAIRS} pairs",
    }[kind]
