"""Work out where a run stands, from its record and the branch."""

from typing import Literal

import msgspec

from contract.errors import ExitCode
from contract.remedy.frontier import State
from contract.remedy.job import Job
from contract.remedy.plan import Plan
from contract.remedy.reconciling import open_migrations
from contract.remedy.record import Evidence, Record
from contract.remedy.recovery import Turn
from contract.remedy.resuming import fill_in
from contract.remedy.review.passes import history_file, load_history, standing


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
        states = {row.state for row in (*self.tasks, *self.checkpoints)}
        if self.acceptance == "failed" or State.HANDED_BACK in states:
            return ExitCode.BLOCKED
        is_done = self.acceptance == "passed" and not self.push_failure
        return ExitCode.PASSED if is_done else ExitCode.INCOMPLETE


def status_of(job: Job, plan: Plan, *, is_running: bool) -> Status:
    worktree = job.worktree
    head = worktree.head()
    record = job.record() or Record(branch=worktree.branch() or "HEAD", base=head, head=head)
    fill_in(record, plan)
    frontier = record.frontier(plan)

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

    acceptance, note = _acceptance(record.acceptance, head, plan)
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


def _acceptance(evidence: Evidence | None, head: str, plan: Plan) -> tuple[str, str]:
    if evidence is None:
        return "waiting", ""
    if (evidence.commit, evidence.basis) != (head, plan.digest):
        return "stale", "the branch or the plan has changed since; run audit-gate fix run"
    return evidence.state, evidence.note
