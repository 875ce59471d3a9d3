"""What the commands under `audit-gate fix` do, apart from reading their arguments."""

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec
import typer

from contract.commands import FINDING_ID, scan_with_progress
from contract.console import emit, to_json
from contract.errors import ConfigurationError, ExitCode
from contract.remedy.charge import is_taken, run_until_stopped, taking_charge
from contract.remedy.checking import Checker
from contract.remedy.consent import obtain_consent
from contract.remedy.job import Job
from contract.remedy.orchestrator import Orchestrator
from contract.remedy.plan import MAX_TASKS, check_references, load_plan
from contract.remedy.publishing import Publisher
from contract.remedy.resuming import open_record, recover
from contract.remedy.scans import Scans, describe, gaps, present
from contract.remedy.status import Status, status_of
from contract.remedy.status_page import way_back, write_status
from contract.reports.formats import ListingFormat
from contract.reports.page import Page, Style, printable
from contract.saving import save
from contract.scan.options import Options
from contract.user_configuration import user_configuration_file, user_settings
from contract.wording import count

SECONDS_BETWEEN_FRAMES = 0.5


def say(text: str) -> None:
    typer.echo(printable(text), err=True)


def make_plan(
    paths: Sequence[Path],
    file: Path | None,
    options: Options,
    form: ListingFormat,
    *,
    blocking: bool,
    force: bool,
) -> ExitCode:
    from contract.remedy.drafting import draft, to_toml

    job = Job.at(paths[0], file)
    if job.plan_file.exists() and not force:
        raise ConfigurationError(f"{job.plan_file}: there is a plan already; give --force to replace it")
    if is_taken(job.lock_file):
        raise ConfigurationError("a run is at work in this repository; wait for it, or stop it")
    result = scan_with_progress(paths, options)
    findings = [finding for finding in result.report.findings if not finding.excuse]
    if blocking:
        findings = [finding for finding in findings if finding.blocking]
    if len(findings) > MAX_TASKS:
        raise ConfigurationError(
            f"a plan holds up to {MAX_TASKS:,} findings; name a path, or give --blocking"
        )
    plan = draft(result, findings, user_settings().fix) if findings else None
    page = Page.for_stream(sys.stdout)
    if plan:
        save(job.plan_file, to_toml(plan))
        job.record_file.unlink(missing_ok=True)
        for task in plan.tasks:
            page.line((task.id, Style.STRONG), "  writes ", (", ".join(task.writes), Style.PLACE))
        page.gap()
        size = f"{count(len(plan.tasks), 'task')} for {count(len(findings), 'finding')}"
        page.line(f"Wrote {os.path.relpath(job.plan_file)}: {size}. Read it, then: audit-gate fix run")
    else:
        page.line("There is no finding to plan for.")
    emit(to_json(plan and plan.model_dump(mode="json")) if form == ListingFormat.JSON else str(page))
    for problem in (problems := list(gaps(result))):
        say(problem)
    return ExitCode.INCOMPLETE if problems else ExitCode.PASSED


def check_gone(ids: Sequence[str], path: Path, options: Options) -> ExitCode:
    """A finding that is only suppressed is not gone."""
    for name in ids:
        if not FINDING_ID.fullmatch(name):
            raise ConfigurationError(f'"{name}" is no id of a finding, nor its start; copy it from a scan')
    result = scan_with_progress([path], options)
    left = [each for name, each in present(result).items() if name.startswith(tuple(ids))]
    problems = [f"{describe(finding)} is still there" for finding in left] or list(gaps(result))
    emit("".join(f"{printable(line)}\n" for line in problems or ["no finding has such an id"]))
    return ExitCode.BLOCKED if left else ExitCode.INCOMPLETE if problems else ExitCode.PASSED


def run_plan(
    job: Job,
    options: Options,
    form: ListingFormat,
    *,
    workers: int | None,
    again: Sequence[str],
    restart: bool,
    pull_request: bool,
    confirmed: bool,
) -> ExitCode:
    plan, settings, worktree = load_plan(job.plan_file), user_settings().fix, job.worktree
    if not settings.worker:
        raise ConfigurationError(
            f'{user_configuration_file()}: no worker is set; add [fix] worker = "COMMAND"'
        )
    with taking_charge(job.lock_file, job.record_file) as processes:
        record = open_record(job, plan, again, restart=restart)
        record.workers = workers or settings.workers
        recover(job, plan, record, say)
        done = {name for name in plan.by_id if record.progress[name].state.has_passed}
        check_references(plan, job.plan_file, worktree.root, settings, done)
        obtain_consent(job, plan, given=confirmed)

        async def carry_out() -> None:
            scans = Scans(worktree.root, options)
            start = await scans.whole(record.base)
            checker = Checker(plan, settings, worktree, processes, scans, start, await scans.mask(start))
            if unset := [name for name, _ in plan.checks if name not in dict(checker.shared_checks)]:
                say(f"not checked, since no command is set under [fix.checks]: {', '.join(unset)}")
            publisher = Publisher(plan, record, worktree, processes) if pull_request else None
            record.push_failure = ""
            if publisher:
                await publisher.begin()
            await Orchestrator(job, record, checker, publisher, say).run()

        try:
            is_finished = run_until_stopped(carry_out())
        except ConfigurationError:
            for line in way_back(record.undone):
                say(line)
            raise
    status = status_of(job, plan, is_running=False)
    _show(status, form)
    return status.exit_code if is_finished else ExitCode.INCOMPLETE


def show_status(job: Job, form: ListingFormat, *, once: bool) -> None:
    """In a terminal, it follows a run to its end."""
    plan = load_plan(job.plan_file)

    def now() -> Status:
        return status_of(job, plan, is_running=is_taken(job.lock_file))

    status = now()
    if status.is_running and form == ListingFormat.TERMINAL and sys.stdout.isatty() and not once:
        from rich.live import Live
        from rich.text import Text

        with Live(auto_refresh=False, transient=True) as live:
            while status.is_running:
                live.update(
                    Text.from_ansi(str(write_status(Page.for_stream(sys.stdout), status))), refresh=True
                )
                time.sleep(SECONDS_BETWEEN_FRAMES)
                status = now()
    _show(status, form)


def _show(status: Status, form: ListingFormat) -> None:
    if form == ListingFormat.JSON:
        emit(to_json(msgspec.to_builtins(status)))
    else:
        emit(str(write_status(Page.for_stream(sys.stdout), status)))
