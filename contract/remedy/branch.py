"""The branch that workers share: who holds which paths, what strays outside them, and what is committed."""

import asyncio
from collections.abc import Callable, Sequence

from contract.errors import ConfigurationError
from contract.remedy.plan import Plan, Task
from contract.remedy.record import Record
from contract.remedy.scopes import within
from contract.remedy.watch import Watch
from contract.remedy.worktree import Worktree

MAX_SUBJECT = 72


class StrayError(Exception):
    """Files outside every held scope changed while this task's worker was at work."""


class SharedBranch:
    """No method awaits anything, so each is one step among the tasks that run together."""

    def __init__(
        self, worktree: Worktree, plan: Plan, record: Record, on_commit: Callable[[Sequence[str]], None]
    ) -> None:
        self._worktree, self._plan, self._record, self._on_commit = worktree, plan, record, on_commit
        self.watch = Watch(worktree)
        self.at_work: dict[str, asyncio.Future[list[str]]] = {}
        """For each worker that is running, where it hears of stray edits."""

    def look(self) -> None:
        record = self._record
        if self._worktree.branch() != record.branch:
            raise ConfigurationError(f"the branch was switched during the run; go back to {record.branch}")
        holders = [task for task in self._plan.tasks if record.progress[task.id].holds_scope]
        held = [path for task in holders for path in task.writes]
        strays = self.watch.strays(held)
        if (head := self._worktree.head()) != record.head:
            committed = self._worktree.changed(record.head, head)
            if ungated := within(committed, held):
                problem = f"{head[:12]} commits {ungated[0]}, which a task holds, without its gate"
                raise ConfigurationError(f"{problem}; look at it, and keep or undo it, before you run again")
            record.head, strays = head, sorted({*strays, *committed})
            self._on_commit(committed)
        if strays and self.at_work:
            record.strays = sorted({*record.strays, *strays})
            for alarm in self.at_work.values():
                alarm.set_result(strays)
            self.at_work.clear()

    def edits(self, task: Task) -> list[str]:
        """What is uncommitted in the task's scope."""
        self.look()
        return self._own(task, self.watch.dirty)

    def freeze(self, task: Task) -> tuple[str, str]:
        """HEAD, and a commit of HEAD with the task's scope as it is on disk."""
        edits = self.edits(task)
        return self._record.head, self._worktree.freeze(self._record.head, edits)

    def set_aside(self, task: Task, reason: str) -> str | None:
        """Does nothing on another branch, whose files are not the task's."""
        if self._worktree.branch() != self._record.branch:
            return None
        return self._worktree.set_aside(self._own(task, self._worktree.dirty()), f"{task.id}: {reason}")

    def commit(self, task: Task, gated: str, save: Callable[[], None]) -> bool:
        """Commit what passed the gate, unless something on which that rested has changed since."""
        parent, frozen = self.freeze(task)
        if within(self._worktree.changed(gated, frozen), [*task.inputs, "audit.toml", ".audit"]):
            return False
        commit = self._record.progress[task.id].commit = self._worktree.seal(frozen, _message(task))
        save()
        self._worktree.advance(self._record.branch, parent, commit)
        self._record.head = commit
        self._worktree.unstage(self._own(task, self.watch.dirty))
        self._on_commit(self._worktree.changed(parent, commit))
        return True

    def _own(self, task: Task, edits: Sequence[str]) -> list[str]:
        return self._record.progress[task.id].own(edits, task.writes)


def _message(task: Task) -> str:
    outcome = task.outcome.replace("\0", "").strip()
    subject, _, body = outcome.partition("\n")
    if len(subject) > MAX_SUBJECT:
        subject, body = f"{subject[: MAX_SUBJECT - 3]}...", outcome
    trailers = [f"Fix-task: {task.id}", *([f"Refs: {' '.join(task.ticket.split())}"] if task.ticket else [])]
    return "\n\n".join(filter(None, (subject, body.strip(), "\n".join(trailers))))
