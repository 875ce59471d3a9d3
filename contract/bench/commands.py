"""What the commands of `audit-bench` do, apart from reading their arguments."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from contract.bench.baseline import Baseline, load_baseline
from contract.bench.conformance import Conformance, check_suite
from contract.bench.corpus import Label
from contract.bench.critic import Critique, criticise
from contract.bench.meter import Meter, model_meters
from contract.bench.metering import Pairs, distinct_pairs, make_meter
from contract.bench.recommendations import Recommendations
from contract.bench.records import artifacts_of, committed_records, outdated, write_records
from contract.bench.request import Request
from contract.bench.scaffolding import Scaffold
from contract.bench.scorecard import Scorecard, make_scorecard
from contract.bench.suite import Suite, open_suites
from contract.bench.sweep import CellResult, sweep, sweep_in_full
from contract.bench.views.conformance import write_conformance
from contract.bench.views.critique import to_markdown
from contract.bench.views.heat_map import to_heat_map
from contract.bench.views.meter import write_meter
from contract.bench.views.scorecard import write_scorecard
from contract.console import emit, to_json
from contract.decoding import decode
from contract.errors import ConfigurationError, ExitCode, suggest
from contract.reports.formats import CritiqueFormat, ListingFormat, MeterFormat
from contract.reports.page import Page
from contract.reports.schemas import DIALECT
from contract.scan.cache import cache_folder, create_cache_folder
from contract.scan.run import Report

Result = TypeVar("Result", bound=BaseModel)

WORK_SHOWN = 20
SCHEMAS: dict[str, type[BaseModel]] = {
    "cell": Label,
    "conformance": Conformance,
    "scorecard": Scorecard,
    "recommendations": Recommendations,
    "baseline": Baseline,
    "coverage": Meter,
    "critique": Critique,
}


def conform(request: Request, form: ListingFormat) -> ExitCode:
    results = [check_suite(suite) for suite in open_suites(request)]
    show(results, form, write_conformance)
    return ExitCode.BLOCKED if any(result.failures for result in results) else ExitCode.PASSED


def run(
    request: Request,
    form: ListingFormat,
    *,
    update: bool,
    check: bool,
    artifacts: Path | None,
    everything: bool,
) -> ExitCode:
    if (update or check) and (request.is_narrowed or request.llm or (request.project and not request.corpus)):
        raise ConfigurationError(
            "--update and --check are about the whole corpus under the default rules; drop the other options"
        )
    cards = [_sweep_and_record(suite, update=update, check=check) for suite in open_suites(request)]
    for card in cards:
        _keep(card, artifacts)
    show(cards, form, partial(write_scorecard, everything=everything))
    statuses = {card.status for card in cards}
    if "failed" in statuses:
        return ExitCode.BLOCKED
    return ExitCode.INCOMPLETE if "incomplete" in statuses else ExitCode.PASSED


def coverage(request: Request, form: MeterFormat | None, output: Path | None) -> None:
    meters = [meter for _, meter, _ in _meters(request)]
    by_suffix = {".html": MeterFormat.HTML, ".htm": MeterFormat.HTML, ".json": MeterFormat.JSON}
    form = form or by_suffix.get(output.suffix.lower() if output else "", MeterFormat.TERMINAL)
    if form == MeterFormat.HTML:
        emit(to_heat_map(meters), output)
    else:
        show(meters, form, write_meter, output)


def critic(
    request: Request, scan: Path | None, form: CritiqueFormat | None, output: Path | None, *, everything: bool
) -> None:
    report = _load_report(scan) if scan else None
    critiques = [criticise(suite, meter, pairs, report) for suite, meter, pairs in _meters(request)]
    if form == CritiqueFormat.JSON or (not form and output and output.suffix.lower() == ".json"):
        emit(_to_json(critiques), output)
    else:
        emit("\n".join(to_markdown(one, None if everything else WORK_SHOWN) for one in critiques), output)


def create(scaffold: Scaffold) -> None:
    scaffold.write()
    page = Page.for_stream(sys.stdout)
    for verb, paths in (("wrote", scaffold.files), ("added to", scaffold.appended)):
        for path in paths:
            page.line(f"{verb} {_from_here(path)}")
    page.gap()
    page.line(scaffold.next_step)
    emit(str(page))


def show_schema(name: str) -> None:
    if name not in SCHEMAS:
        raise ConfigurationError(f'there is no schema called "{name}"; {suggest(name, SCHEMAS)}')
    emit(to_json({"$schema": DIALECT, **SCHEMAS[name].model_json_schema()}))


def show(
    results: Sequence[Result], form: str, write: Callable[[Page, Result], None], output: Path | None = None
) -> None:
    """Print one result for each domain: as a JSON list, or as `write` lays it out."""
    if form == ListingFormat.JSON:
        emit(_to_json(results), output)
        return
    page = Page() if output else Page.for_stream(sys.stdout)
    for result in results:
        write(page, result)
    emit(str(page), output)


def _sweep_and_record(suite: Suite, *, update: bool, check: bool) -> Scorecard:
    """An update accepts what was lost, and still lists it. It records no sweep that could not look."""
    results = sweep(suite)
    baseline = None
    try:
        baseline = load_baseline(suite)
    except ConfigurationError:
        if not update:
            raise
    records = committed_records(suite, results) if update or check else {}
    stale = [] if update else [_from_here(path) for path in outdated(records)]
    card = make_scorecard(suite, results, baseline, accept_losses=update, stale=stale)
    if not card.failures:
        _credit_model(suite, results)
    if update and not card.failures:
        write_records(records)
        return card.model_copy(update={"written": tuple(map(_from_here, records))})
    return card


def _credit_model(suite: Suite, results: Sequence[CellResult]) -> None:
    """Only a run of the domain's whole corpus, under the default rules, speaks for a model."""
    request = suite.request
    if suite.llm and suite.llm.model and not (request.is_narrowed or request.corpus or request.project):
        meter = make_meter(suite, distinct_pairs(suite, results))
        model_meters(suite.domain).put_many({suite.llm.model.identity: meter.model_dump_json().encode()})


def _keep(card: Scorecard, artifacts: Path | None) -> None:
    if artifacts:
        write_records(artifacts_of(card, artifacts))
        return
    # Like all of the cache, this may fail unnoticed.
    with suppress(ConfigurationError, OSError):
        create_cache_folder(cache_folder())
        write_records(artifacts_of(card, cache_folder() / "bench"))


def _meters(request: Request) -> Iterator[tuple[Suite, Meter, Pairs]]:
    for suite in open_suites(request):
        pairs = distinct_pairs(suite, sweep_in_full(suite))
        yield suite, make_meter(suite, pairs), pairs


def _load_report(path: Path) -> Report:
    try:
        return Report.model_validate_json(decode(path.read_bytes()))
    except OSError as error:
        raise ConfigurationError(f"{path}: {error.strerror}; check the path") from None
    except ValidationError:
        raise ConfigurationError(
            f"{path}: not a scan's report; write one with: audit-gate scan --format json"
        ) from None


def _to_json(results: Sequence[BaseModel]) -> str:
    return to_json([result.model_dump(mode="json") for result in results])


def _from_here(path: Path) -> str:
    return str(path).removeprefix(f"{Path.cwd()}{os.sep}")
