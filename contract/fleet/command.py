"""`audit-gate scan --repos`: scan each repository in a process of its own, under its own configuration."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from contract.changes.revisions import Change
from contract.changes.sides import scan_change
from contract.console import emit, to_json
from contract.errors import ConfigurationError, ExitCode, WorkerDiedError
from contract.fleet.repositories import Listed, read_repositories
from contract.fleet.roll_up import RollUp, Standing, write_roll_up
from contract.reports.formats import Format
from contract.reports.page import Page
from contract.reports.progress import show_progress
from contract.scan.artifacts import write_artifacts
from contract.scan.deputy import Deputy
from contract.scan.executors import open_executor
from contract.scan.options import Options
from contract.scan.run import scan
from contract.scan.workers import default_jobs
from contract.selection.scope import find_scope
from contract.target import no_progress

SECONDS_FOR_EACH = 3600


@dataclass(frozen=True, slots=True)
class _Order:
    options: Options
    change: Change | None
    artifacts: Path | None


def scan_repositories(
    file: Path,
    options: Options,
    change: Change | None,
    *,
    scheduler: str | None,
    form: Format,
    output: Path | None,
    artifacts: Path | None,
) -> ExitCode:
    if form not in (Format.TERMINAL, Format.JSON):
        raise ConfigurationError(f"a roll-up has no {form} form; use terminal or json")
    repositories = read_repositories(file)
    # A cluster's workers have another current folder.
    own_domains = [folder.absolute() for folder in options.own_domains]
    order = _Order(
        replace(options, jobs=1, own_domains=own_domains), change, artifacts and artifacts.absolute()
    )
    standings = []
    with open_executor(scheduler, options.jobs or default_jobs()) as executor, show_progress() as progress:
        for standing in executor.map(_scan_apart, order, repositories):
            standings.append(standing)
            progress("Repositories", len(standings), len(repositories))
    roll_up = RollUp.of(standings)
    if form == Format.JSON:
        emit(to_json(roll_up.model_dump(mode="json")), output)
    elif output:
        emit(str(write_roll_up(Page(), roll_up)), output)
    if output or form == Format.TERMINAL:
        emit(str(write_roll_up(Page.for_stream(sys.stdout), roll_up)))
    return roll_up.verdict.exit_code


def _scan_apart(order: _Order, repository: Listed) -> Standing:
    try:
        with Deputy() as deputy:
            return deputy.call(SECONDS_FOR_EACH, _scan, order, repository)
    except (TimeoutError, WorkerDiedError) as error:
        return Standing.failed(repository.name, ExitCode.INCOMPLETE, str(error))


def _scan(order: _Order, repository: Listed) -> Standing:
    try:
        if order.change:
            result = scan_change([repository.path], order.change, order.options, no_progress)
        else:
            result = scan(find_scope([repository.path]), order.options)
        if order.artifacts:
            write_artifacts(result, order.artifacts / repository.label)
    except ConfigurationError as error:
        return Standing.failed(repository.name, ExitCode.MISCONFIGURED, "; ".join(str(error).split("\n")))
    except Exception as error:  # noqa: BLE001 - One repository's failure is a result, and not the end.
        return Standing.failed(repository.name, ExitCode.INCOMPLETE, f"{type(error).__name__}: {error}")
    return Standing.of(repository.name, result.report, repository.label if order.artifacts else None)
