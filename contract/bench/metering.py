"""Fill in the coverage meter from a sweep."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from contract.bench.corpus import Cell, Twin
from contract.bench.meter import MIN_PAIRS, Meter, Row, Square, State
from contract.bench.rates import DIGITS, tidy
from contract.bench.rewriting.cosmetics import without_comments
from contract.bench.suite import Suite
from contract.bench.sweep import CellResult, of_detectors
from contract.bench.taxonomy import ANY, OTHER, FlawClass
from contract.discovery import Detector
from contract.rules import Status

Pairs = Mapping[tuple[str, str], Sequence[CellResult]]
"""By class and column."""

_TOKEN = re.compile(rb"(\w+)|[^\s\"']")


def distinct_pairs(suite: Suite, results: Sequence[CellResult]) -> Pairs:
    """Copies of a cell count once, and as the worst of them."""
    shapes: dict[tuple[str, str], dict[object, CellResult]] = defaultdict(dict)
    for result in sorted(results, key=lambda result: (result.caught(), -result.flagged())):
        cell = result.cell
        column = suite.taxonomy.column_in(suite.taxonomy.by_id[cell.label.class_], cell.language)
        shapes[cell.label.class_, column].setdefault(_shape(cell), result)
    return {square: list(by_shape.values()) for square, by_shape in shapes.items()}


def make_meter(suite: Suite, pairs: Pairs) -> Meter:
    rows = []
    for flaw in suite.taxonomy.classes:
        with_cells = sorted(column for class_, column in pairs if class_ == flaw.id)
        squares = {
            column: _square(suite, flaw, column, pairs.get((flaw.id, column), ()))
            for column in (*suite.taxonomy.columns_of(flaw), *with_cells)
        }
        rows.append(Row(class_=flaw.id, title=flaw.title, band=flaw.band, squares=squares))
    model = suite.llm.model.label if suite.llm and suite.llm.model else None
    return Meter(
        version=1, domain=suite.domain.name, languages=suite.taxonomy.languages, rows=tuple(rows), model=model
    )


def _shape(cell: Cell) -> tuple[object, ...]:
    """The vulnerable twin without what a copy is likely to change: its words, layout, quotes and comments."""
    numbers: dict[bytes, int] = {}
    return tuple(
        numbers.setdefault(token[1], len(numbers)) if token[1] else token[0]
        for path, source in cell.twins[Twin.VULN].items()
        for token in _TOKEN.finditer(without_comments(path, source))
    )


def _square(suite: Suite, flaw: FlawClass, column: str, pairs: Sequence[CellResult]) -> Square:
    detectors = [
        detector
        for detector in suite.domain.detectors
        if _claims(suite, detector, flaw, column)
        or any(pair.caught(of_detectors(detector.name)) for pair in pairs)
    ]
    ran = [detector for detector in detectors if detector in suite.detectors]
    is_measured = bool(ran) and len(pairs) >= MIN_PAIRS
    caught = sum(pair.caught() for pair in pairs)
    return Square(
        state=State.MEASURED if is_measured else State.UNMEASURED if detectors else State.NO_DETECTOR,
        detectors=tuple(detector.name for detector in detectors),
        tried_by=tuple(detector.name for detector in ran if pairs),
        pairs=len(pairs),
        caught=tidy(caught),
        flagged=tidy(sum(pair.flagged() for pair in pairs)),
        recall=round(caught / len(pairs), DIGITS) if is_measured else None,
    )


def _claims(suite: Suite, detector: Detector, flaw: FlawClass, column: str) -> bool:
    """A class whose rules are all in shadow or disabled is never reported, so it has no detector."""
    rules = suite.project.running_rules(detector)
    if not any(rule.class_ == flaw.id and rule.status == Status.ENABLED for rule in rules):
        return False
    columns = {suite.taxonomy.column(language) for language in detector.claims.languages}
    return not columns or column in (ANY, OTHER, *columns)
