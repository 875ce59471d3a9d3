"""Bring the plan file and its notes up to date with the record."""

from collections.abc import Iterator

import tomlkit
from tomlkit.exceptions import TOMLKitError

from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.remedy.frontier import State
from contract.remedy.job import Job
from contract.remedy.plan import Migration, Plan
from contract.remedy.record import Progress, Record
from contract.reports.inert import code, code_block, prose
from contract.saving import save, save_edited


def open_migrations(plan: Plan, record: Record) -> list[Migration]:
    return [
        entry
        for entry in plan.migrations
        if not (entry.closed_by and record.progress[entry.closed_by].state.has_passed)
    ]


def reconcile(job: Job, plan: Plan, record: Record) -> None:
    """The file is read anew and edited in place, so that a person's comments and edits stay."""
    statuses = {task.id: _status(record.progress[task.id]) for task in plan.tasks}
    text = read_text(job.plan_file)
    try:
        document = tomlkit.parse(text)
        for task in document["tasks"]:
            if task.get("status", "waiting") != (status := statuses.get(task["id"])) and status:
                task["status"] = status
        ledger = document.get("migrations", [])
        for index in reversed(range(len(ledger))):
            if statuses.get(ledger[index].get("closed_by")) == "passed":
                del ledger[index]
    except (TOMLKitError, AttributeError, TypeError) as error:
        raise ConfigurationError(f"{job.plan_file}: broken during the run: {error}; mend it") from None
    if (updated := document.as_string()) != text:
        save_edited(job.plan_file, updated)
    # Or the notes would be written wherever a link leads.
    if job.notes_file.is_symlink():
        job.notes_file.unlink()
    save(job.notes_file, "\n\n".join(_notes(plan, record)) + "\n")
    for name, status in statuses.items():
        record.progress[name].reconciled = status != "waiting"


def _status(progress: Progress) -> str:
    if progress.state.has_passed:
        return "passed"
    return "handed-back" if progress.state == State.HANDED_BACK else "waiting"


def _notes(plan: Plan, record: Record) -> Iterator[str]:
    yield f"# {prose(plan.title)}"
    yield f"Written anew by `audit-gate fix run`. On {code(record.branch)}, from {code(record.base[:12])}."
    for task in plan.tasks:
        progress = record.progress[task.id]
        if (status := _status(progress)) == "waiting":
            continue
        yield f"## {code(task.id)}: {status}"
        if progress.commit:
            yield f"Commit {code(progress.commit[:12])} passed: {prose(', '.join(progress.checks))}."
        if progress.note:
            yield code_block(progress.note.split("\n"))
        for number, turn in enumerate(progress.turns, 1):
            kept = f", whose edits are kept in {code(turn.kept[:12])}" if turn.kept else ""
            yield f"Turn {number} ({turn.move}){kept}."
            if lines := [*turn.failure.splitlines(), *(f"Learnt: {fact}" for fact in turn.learnt)]:
                yield code_block(lines)
