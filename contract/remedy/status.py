"""Where a run stands, as data and as a page."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

import msgspec

from contract.errors import ExitCode
from contract.remedy.frontier import Frontier, State
from contract.remedy.job import Job
from contract.remedy.plan import Plan
from contract.remedy.reconciling import open_migrations
from contract.remedy.record import Evidence, Record
from contract.remedy.recovery import Turn
from contract.remedy.resuming import fill_in
from contract.remedy.review.passes import history_file, load_history, standing
from contract.reports.page import Page, Style

_STYLES = {
    **dict.fromkeys(("passed", "clean"), Style.GOOD),
    **dict.fromkeys(("handed-back", "failed", "blocked"), Style.BAD),
    **dict.fromkeys(("running", "rechecking"), Style.NOTE),
    **dict.fromkeys(("stale", "interrupted", "uncovered", "incomplete"), Style.WARNING),
}
_LABEL_WIDTH = 13


class Row(msgspec.Struct):
    id: str
    state: str
    """A state of the frontier, or `eligible` or `interrupted`."""
    note: str
    holds: tuple[str, ...]
    commit: str | None
    checks: list[str]
    reconciled: bool
    turns: list[Turn]


class Status(msgspec.Struct, kw_only=True):
    version: Literal[1] = 1
    is_running: bool
    branch: str
    tasks: list[Row]
    checkpoints: list[Row]
    migrations: list[str]
    verifications: dict[str, Evidence]
    acceptance: str
    acceptance_note: str
    review: str
    strays: list[str]
    undone: dict[str, str]
    pull_request: str
    push_failure: str

    @property
    def exit_code(self) -> ExitCode:
        if self.acceptance == "failed" or any(
            row.state == State.HANDED_BACK for row in (*self.tasks, *self.checkpoints)
        ):
            return ExitCode.BLOCKED
        is_done = self.acceptance == "passed" and not self.push_failure
        return ExitCode.PASSED if is_done else ExitCode.INCOMPLETE


def status_of(job: Job, plan: Plan, *, is_running: bool) -> Status:
    worktree = job.worktree
    head = worktree.head()
    record = job.record() or Record(branch=worktree.branch() or "HEAD", base=head, head=head)
    fill_in(record, plan)
    states = {name: progress.state for name, progress in record.progress.items()}
    alone = [name for name, progress in record.progress.items() if progress.alone]
    frontier = Frontier(plan, record.workers, states, alone)

    def row(name: str) -> Row:
        progress = record.progress[name]
        state, note = progress.state.value, progress.note
        if progress.state == State.WAITING:
            note = frontier.holding_back(name)
            state = state if note else "eligible"
        elif progress.state in (State.RUNNING, State.RECHECKING) and not is_running:
            state, note = "interrupted", "audit-gate fix run resumes it"
        elif progress.state == State.STALE:
            note = "passed, but its inputs have changed since"
        holds = plan.by_id[name].writes if progress.holds_scope and is_running else ()
        return Row(
            name, state, note, holds, progress.commit, progress.checks, progress.reconciled, progress.turns
        )

    acceptance, note = (
        (record.acceptance.state, record.acceptance.note) if record.acceptance else ("waiting", "")
    )
    if record.acceptance and (record.acceptance.commit, record.acceptance.basis) != (head, plan.digest):
        acceptance, note = "stale", "the branch or the plan has changed since; run audit-gate fix run"
    history = load_history(history_file(worktree, record.branch, record.base))
    return Status(
        is_running=is_running,
        branch=record.branch,
        tasks=[row(task.id) for task in plan.tasks],
        checkpoints=[row(checkpoint.id) for checkpoint in plan.checkpoints],
        migrations=[entry.what for entry in open_migrations(plan, record)],
        verifications=record.verifications,
        acceptance=acceptance,
        acceptance_note=note,
        review=standing(history, worktree.tree_of(head))[0] if history.rounds else "waiting",
        strays=record.strays,
        undone=record.undone,
        pull_request=record.pull_request,
        push_failure=record.push_failure,
    )


def write_status(page: Page, status: Status) -> Page:
    """What is under way comes first, so that it stays in sight on a small screen."""

    def line(state: str, text: str) -> None:
        page.paragraph((state.ljust(_LABEL_WIDTH), _STYLES.get(state, Style.FAINT)), text.partition("\n")[0])

    counts = ", ".join(f"{n} {state}" for state, n in Counter(row.state for row in status.tasks).items())
    page.line((f"On {status.branch}: ", Style.STRONG), counts)
    page.gap()
    order = {"running": 0, "rechecking": 0, "handed-back": 1, "passed": 3, "stale": 3}
    for row in sorted(status.tasks, key=lambda row: order.get(row.state, 2)):
        holds = f"(holds {', '.join(row.holds)})" if row.holds else ""
        line(row.state, f"{row.id} {(row.commit or '')[:12]} {holds} {row.note}")
        if row.state == State.HANDED_BACK:
            for last_printed in row.note.split("\n")[1:][-1:]:
                line("", last_printed)
            for fact in dict.fromkeys(fact for turn in row.turns for fact in turn.learnt):
                line("", f"learnt: {fact}")
    page.gap()
    for row in status.checkpoints:
        line(row.state, f"checkpoint {row.id} {row.note}")
    for what in status.migrations:
        line("open", f"migration: {what}")
    for behaviour, evidence in status.verifications.items():
        line(evidence.state, f"verification of {behaviour}")
    line(status.acceptance, f"final acceptance {status.acceptance_note}")
    for text in status.acceptance_note.split("\n")[1:]:
        page.line(" " * _LABEL_WIDTH, text)
    if status.acceptance == "failed" and any(row.state == State.STALE for row in status.tasks):
        line("", "To have a stale task done anew: audit-gate fix run --again TASK")
    is_next = (status.acceptance, status.review) == ("passed", "waiting")
    line(status.review, "review: run audit-gate review" if is_next else "review")
    if status.push_failure:
        line("failed", status.push_failure)
    if status.pull_request:
        line("open", status.pull_request)
    if strays := [path for path in status.strays if path not in status.undone]:
        page.gap()
        page.paragraph("", f"Edited outside every scope, and left as found: {', '.join(strays)}")
    if status.undone:
        page.gap()
    for text in way_back(status.undone):
        page.line((text, Style.WARNING))
    return page


def way_back(undone: Mapping[str, str]) -> Iterator[str]:
    if undone:
        yield "Your uncommitted work was undone during the run. To get it back, from the project's root:"
    for path, commit in undone.items():
        yield f"  git restore --source={commit[:12]} -- {shlex.quote(path)}"
