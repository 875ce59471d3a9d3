"""Open the record of a run, and make it true again after whatever ended the last one."""

from collections.abc import Callable, Collection

from contract.errors import ConfigurationError, suggest
from contract.remedy.frontier import State
from contract.remedy.job import Job
from contract.remedy.plan import Plan, Task
from contract.remedy.record import Progress, Record, store
from contract.remedy.worktree import Worktree, signature


def open_record(job: Job, plan: Plan, again: Collection[str], *, restart: bool) -> Record:
    """The plan's own word on a task counts only where the record has none, as in a new clone."""
    worktree = job.worktree
    head, branch = worktree.head(), worktree.branch()
    if branch is None:
        raise ConfigurationError("HEAD is on no branch; first run git switch -c NAME")
    if operation := worktree.unfinished_operation():
        raise ConfigurationError(f"a {operation} is under way; finish or abort it first")
    if worktree.repository.ask("var", "GIT_COMMITTER_IDENT") is None:
        raise ConfigurationError("git does not know who commits; set user.name and user.email")
    for name in again:
        if name not in plan.by_id:
            raise ConfigurationError(f'--again: there is no task "{name}"; {suggest(name, plan.by_id)}')
    record = (None if restart else job.record()) or Record(branch=branch, base=head, head=head)
    if record.branch != branch:
        raise ConfigurationError(
            f"this plan is being run on {record.branch}; switch to it, or give --restart"
        )
    if not worktree.holds(record.base):
        raise ConfigurationError(
            f"{branch} no longer holds the commit on which the run began; give --restart"
        )
    fill_in(record, plan, trusting=not restart)
    for name in again:
        if not record.progress[name].holds_scope:
            record.progress[name] = Progress()
    return record


def fill_in(record: Record, plan: Plan, *, trusting: bool = True) -> None:
    passed = {task.id for task in plan.tasks if trusting and task.status == "passed"}
    record.progress = {
        name: record.progress.get(name) or Progress(State.STALE if name in passed else State.WAITING)
        for name in plan.prerequisites
    }


def recover(job: Job, plan: Plan, record: Record, say: Callable[[str], None]) -> None:
    if not job.record_file.exists():
        return
    worktree, last_seen = job.worktree, job.record_file.stat().st_mtime_ns
    for name, progress in record.progress.items():
        task = plan.by_id.get(name)
        if task is None:
            progress.state, progress.note = State.WAITING, ""
        elif progress.state == State.RECHECKING:
            progress.state = State.STALE
        elif progress.state == State.RUNNING and progress.commit and worktree.holds(progress.commit):
            worktree.unstage(worktree.changed(f"{progress.commit}^", progress.commit))
            progress.state, progress.note = State.PASSED, ""
        elif progress.state == State.RUNNING or progress.holds_scope:
            progress.state, progress.note, progress.commit = State.WAITING, "", None
            if progress.holds_scope and (kept := _clear_scope(worktree, task, progress, last_seen)):
                say(f"{name}: its half-done edits are set aside in {kept[:12]}")
        progress.holds_scope = False
    store(job.record_file, record)


def _clear_scope(worktree: Worktree, task: Task, progress: Progress, last_seen: int) -> str | None:
    """What was written after the run had died is a person's work, and stays."""
    written = {path: signature(worktree.root / path) for path in progress.own(worktree.dirty(), task.writes)}
    workers = [path for path, stamp in written.items() if stamp is None or stamp[0] <= last_seen]
    return worktree.set_aside(workers, f"{task.id}: interrupted")
