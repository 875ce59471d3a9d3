"""What `audit-gate review` does: freeze the change, hold the rounds that are due, and report."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from contract.changes.revisions import Change, NoBaseError, find_base
from contract.console import emit, to_json
from contract.errors import ConfigurationError, ExitCode, suggest
from contract.remedy.charge import is_taken, run_until_stopped, taking_charge
from contract.remedy.commands import say
from contract.remedy.job import Job
from contract.remedy.plan import load_plan
from contract.remedy.record import store
from contract.remedy.review.answers import SCAN
from contract.remedy.review.passes import (
    History,
    Round,
    Standing,
    history_file,
    load_history,
    next_step,
    standing,
)
from contract.remedy.review.rounds import Panel
from contract.remedy.scans import Scans
from contract.remedy.status import status_of
from contract.remedy.worktree import Worktree
from contract.reports.formats import ListingFormat
from contract.reports.page import Page, Style
from contract.scan.options import Options
from contract.user_configuration import user_configuration_file, user_settings

_ENDINGS = {
    "clean": (ExitCode.PASSED, Style.GOOD),
    "blocked": (ExitCode.BLOCKED, Style.BAD),
    "incomplete": (ExitCode.INCOMPLETE, Style.WARNING),
}


def review(
    job: Job,
    since: str | None,
    options: Options,
    form: ListingFormat,
    *,
    directed: str,
    dismiss: Sequence[str],
    reason: str,
) -> ExitCode:
    settings, worktree = user_settings().review, job.worktree
    if not settings.reviewer:
        problem = 'no reviewer is set; add [review] reviewer = "COMMAND"'
        raise ConfigurationError(f"{user_configuration_file()}: {problem}")
    base, freeze = _accepted_run(job) if since is None else _any_change(worktree, since)
    commit = freeze()
    if all(path.startswith("../") for path in worktree.changed(base, commit)):
        return _report(History(), "clean", "there is no change to review", form)
    file, tree = history_file(worktree, worktree.branch(), base), worktree.tree_of(commit)
    with taking_charge(worktree.private / "review.lock", file) as processes:
        history = load_history(file)
        _dismiss(history, dismiss, reason)
        panel = Panel(worktree, processes, Scans(worktree.root, options), settings, base)

        async def hold_rounds(word: str) -> None:
            while step := next_step(history, tree, directed=bool(word)):
                say(f"holding a {step} round")
                current = Round(step=step, commit=commit, tree=tree, directed=word)
                history.rounds.append(current)
                store(file, history)
                worktree.pin(commit, f"reviewed: {step}")
                await panel.hold(current, history)
                if worktree.tree_of(freeze()) != tree:
                    current.state, current.note = "invalidated", "the change was edited during the review"
                if current.state != "complete":
                    return
                word = ""

        run_until_stopped(hold_rounds(directed.strip() or history.unspent_word))
        store(file, history)
    return _report(history, *standing(history, tree), form)


def _accepted_run(job: Job) -> tuple[str, Callable[[], str]]:
    record = job.record()
    if record is None:
        raise ConfigurationError("no plan has been run here; name the change with --since REV")
    status = status_of(job, load_plan(job.plan_file), is_running=is_taken(job.lock_file))
    if status.acceptance != "passed":
        problem = f"review follows final acceptance, which is {status.acceptance}"
        raise ConfigurationError(f"{problem}; run audit-gate fix run, or name a change with --since REV")
    return record.base, job.worktree.head


def _any_change(worktree: Worktree, since: str) -> tuple[str, Callable[[], str]]:
    worktree.head()
    try:
        base = find_base(worktree.repository, Change(since))
    except NoBaseError as error:
        raise ConfigurationError(f"--since: {error} {error.remedy}") from None
    assert base
    return base, partial(_as_on_disk, worktree)


def _as_on_disk(worktree: Worktree) -> str:
    return worktree.freeze(worktree.head(), worktree.dirty())


def _dismiss(history: History, ids: Sequence[str], reason: str) -> None:
    if ids and not reason.strip():
        raise ConfigurationError("--dismiss needs a --reason")
    known = [remark.id for remark in history.blocking() if remark.raised_by != (SCAN,)]
    for name in ids:
        if name not in known:
            raise ConfigurationError(
                f'--dismiss: no reviewer\'s open finding is "{name}"; {suggest(name, known)}'
            )
    for last in history.completed[-1:]:
        last.remarks = [
            replace(each, rejected=f"dismissed: {reason}") if each.id in ids else each
            for each in last.remarks
        ]


def _report(history: History, verdict: Standing, summary: str, form: ListingFormat) -> ExitCode:
    exit_code, style = _ENDINGS[verdict]
    remarks = history.completed[-1].remarks if history.completed else []
    if form == ListingFormat.JSON:
        head = {"verdict": verdict, "summary": summary, "passes": len(history.passes), "findings": remarks}
        emit(to_json(msgspec.to_builtins(head | asdict(history))))
        return exit_code
    page = Page.for_stream(sys.stdout)
    for remark in remarks:
        ruling = remark.rejected
        label = "set aside" if ruling else "blocking" if remark.blocking else "note"
        place = f"{remark.path}:{remark.line}" if remark.line else remark.path
        origin = f"  {remark.axis}, {remark.id}, from {' and '.join(remark.raised_by)}"
        page.line(
            (f"{label}  ", Style.BAD if label == "blocking" else Style.FAINT), (place, Style.PLACE), origin
        )
        page.paragraph("  ", f"{remark.claim} ({ruling})" if ruling else remark.claim)
        page.gap()
    for number, each in enumerate(history.rounds, 1):
        covered = "; ".join(f"{name} on {', '.join(axes)}" for name, axes in each.covered.items())
        page.paragraph(f"{number}. ", f"{each.step} round, {each.state}: {each.note or covered}", Style.FAINT)
    page.gap()
    page.paragraph((f"{verdict}: ", style), summary)
    emit(str(page))
    return exit_code
