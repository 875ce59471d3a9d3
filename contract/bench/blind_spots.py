"""Tell from the shipped coverage meter what a scan cannot vouch for, in the languages of its target."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import msgspec
from pydantic import ValidationError

from contract.bench.meter import Meter, Row, Square, State, model_meters, shipped_meter_file
from contract.bench.taxonomy import ANY, classes_file, load_taxonomy
from contract.discovery import Domain
from contract.project import Project
from contract.rules import Status
from contract.scan.context import Scan
from contract.scan.detection import Run
from contract.scan.manifest import BlindSpot, BlindSpotKind, Coverage, DetectorState

WEAK_RECALL = 0.5

_NOT_CODE = ("other", "template")
_UNMEASURED = Square(state=State.UNMEASURED)


class MapRow(msgspec.Struct, frozen=True):
    """One class: what the bench measured in each of the target's languages, and where this scan is blind."""

    class_: str
    title: str
    squares: dict[str, Square]
    blind: dict[str, BlindSpotKind]


def find_blind_spots(scan: Scan, runs: Sequence[Run], coverage: Coverage) -> Iterator[BlindSpot]:
    for domain, rows in map_coverage(scan, runs, coverage).items():
        for row in rows:
            for kind in dict.fromkeys(row.blind.values()):
                languages = tuple(column for column in row.blind if row.blind[column] == kind)
                everywhere = len(languages) == len(row.squares)
                yield BlindSpot(
                    domain=domain, class_=row.class_, kind=kind, languages=languages, everywhere=everywhere
                )


def map_coverage(scan: Scan, runs: Sequence[Run], coverage: Coverage) -> dict[str, list[MapRow]]:
    """By domain. One that examined nothing vouches for nothing, so it has no map."""
    project = scan.project
    running = {run.detector for run in runs if run.state in (DetectorState.RAN, DetectorState.IDLE)}
    examining = {project.detectors[run.detector].domain for run in runs if run.outcome.examined}
    return {
        meter.domain: list(_map_rows(meter, coverage, _reporting(project, running)))
        for domain in project.domains
        if domain.name in examining and (meter := _meter_of_model(scan, domain) or _shipped_meter(domain))
    }


def _reporting(project: Project, running: Collection[str]) -> set[tuple[str, str]]:
    """Each running detector, with each class that it has an enabled rule for."""
    rules = (rule for rule in project.rules.values() if rule.status == Status.ENABLED)
    return {(rule.detector, rule.class_) for rule in rules if rule.detector in running}


def _map_rows(meter: Meter, coverage: Coverage, reporting: Collection[tuple[str, str]]) -> Iterator[MapRow]:
    present = {*coverage.examined, *coverage.unread}
    columns = [name for name, members in meter.languages.items() if present.intersection(members)]
    # Unread languages have a line of their own in each report, but one that was read would look covered.
    unlisted = sorted(set(coverage.examined).difference(_NOT_CODE, *meter.languages.values()))
    for row in meter.rows:
        squares = {name: row.squares[name] for name in (ANY, *columns) if name in row.squares}
        if meter.languages and row.squares.keys() >= meter.languages.keys():
            squares |= dict.fromkeys(unlisted, _UNMEASURED)
        running = {detector for detector, class_ in reporting if class_ == row.class_}
        blind = {column: kind for column, square in squares.items() if (kind := _kind_of(square, running))}
        if squares:
            yield MapRow(row.class_, row.title, squares, blind)


def _kind_of(square: Square, running: Collection[str]) -> BlindSpotKind | None:
    is_off = not running or (square.detectors and not any(name in running for name in square.detectors))
    if square.state == State.NO_DETECTOR or is_off:
        return "no-detector"
    if square.recall is None or not all(name in running for name in square.tried_by):
        return "unmeasured"
    return "weak" if square.recall < WEAK_RECALL else None


def _meter_of_model(scan: Scan, domain: Domain) -> Meter | None:
    """What the bench has measured here, of this very model."""
    model = scan.options.llm.model if scan.options.llm and scan.options.use_cache else None
    stored = model_meters(domain).get_many([model.identity]) if model else {}
    return next(map(_parse, stored.values()), None)


def _shipped_meter(domain: Domain) -> Meter | None:
    """Without a readable result nothing is measured. It is no error, since the bench scans to write one."""
    try:
        return _parse(shipped_meter_file(domain).read_bytes())
    except (OSError, ValidationError):
        return _blank_meter(domain) if classes_file(domain).exists() else None


@lru_cache
def _parse(content: bytes) -> Meter:
    return Meter.model_validate_json(content)


@lru_cache
def _blank_meter(domain: Domain) -> Meter:
    taxonomy = load_taxonomy(domain)
    rows = (
        Row(
            class_=flaw.id,
            title=flaw.title,
            band=flaw.band,
            squares=dict.fromkeys(taxonomy.columns_of(flaw), _UNMEASURED),
        )
        for flaw in taxonomy.classes
    )
    return Meter(version=1, domain=domain.name, languages=taxonomy.languages, rows=tuple(rows))
