"""The checks of a task's gate, a checkpoint and final acceptance. Each sees one commit, and nothing else."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from contract.remedy.plan import Plan, Task
from contract.remedy.processes import Finished, Processes
from contract.remedy.scans import Scans, describe, loosenings, present, regressions, remaining, unexamined
from contract.remedy.settings import FixSettings
from contract.remedy.worktree import Worktree
from contract.scan.masking import Mask
from contract.scan.run import ScanResult

NamedCommand = tuple[str, str]


class CheckError(Exception):
    """A check did not pass. The first line names it and says why."""


def require_none(check: str, problems: Iterable[str]) -> None:
    if found := list(dict.fromkeys(problems)):
        raise CheckError(f"{check}: {'; '.join(found)}")


@dataclass(frozen=True)
class Checker:
    plan: Plan
    settings: FixSettings
    worktree: Worktree
    processes: Processes
    scans: Scans
    start: ScanResult
    """Of the commit on which the run began."""
    mask: Mask

    @property
    def shared_checks(self) -> list[NamedCommand]:
        yours, plans = (each.checks.model_dump(exclude_none=True) for each in (self.settings, self.plan))
        return [*yours.items(), *plans.items()]

    def own_checks(self, task: Task) -> list[NamedCommand]:
        return [
            *([("green", task.own_red_green)] if task.own_red_green else []),
            *(("acceptance", command) for command in task.acceptance),
            *((f"gate {name}", self.settings.gates[name]) for name in task.gates),
        ]

    def gate_commands(self, task: Task) -> list[NamedCommand]:
        verifications = map(self.verification, self.plan.verified_in_gate(task))
        return [*self.own_checks(task), *self.shared_checks, *verifications]

    def verification(self, behaviour: str) -> NamedCommand:
        return f"verification {behaviour}", self.settings.verifications[self.plan.feature_map[behaviour].run]

    def checkpoint(self, name: str) -> NamedCommand:
        run = next(checkpoint.run for checkpoint in self.plan.checkpoints if checkpoint.id == name)
        return f"checkpoint {name}", self.settings.checkpoints[run]

    async def is_red(self, task: Task, commit: str) -> bool:
        """Whether there is work to do. There is none if other work has removed the task's findings."""
        if task.findings:
            now = await self.scans.whole(commit)
            require_none("red", unexamined(task.findings, now))
            known = present(self.start).keys() | present(now).keys()
            absent = (flaw.id for flaw in task.findings if flaw.id not in known)
            require_none("red", (f"no commit of this run has the finding {name}" for name in absent))
            if not remaining(task.findings, self.start, now):
                return False
        if task.own_red_green:
            async with self.exported(commit) as folder:
                finished = await self.processes.run(task.own_red_green, folder, self.settings.check_timeout)
            if finished.timed_out:
                raise CheckError(f"red: {finished.problem}")
            if not finished.problem:
                raise CheckError("red: its command passes before any work, so it would prove nothing")
        return True

    async def gate(self, task: Task, parent: str, candidate: str) -> list[str]:
        """The names of the checks that the candidate has passed."""
        changed = self.worktree.changed(parent, candidate)
        require_none("green", [] if changed else ["the worker changed nothing in its scope"])
        before, result = await self.scans.whole(parent), await self.scans.change(parent, candidate)
        require_none("policy", loosenings(result, changed))
        require_none("scan", regressions(before, result))
        self.require_gone([task], result)
        if task.findings and not task.may_delete:
            findings = remaining(task.findings, self.start, before)
            require_none("green", await self.scans.deletions(findings, before, result, changed))
        commands = self.gate_commands(task)
        await self.run(commands, candidate)
        return list(dict.fromkeys(["red", "scope", "policy", "scan", "green", *dict(commands)]))

    async def still_holds(self, task: Task, commit: str) -> None:
        if task.findings:
            self.require_gone([task], await self.scans.whole(commit))
        await self.run(self.gate_commands(task), commit)

    def require_gone(self, tasks: Iterable[Task], result: ScanResult) -> None:
        flaws = [flaw for task in tasks for flaw in task.findings]
        left = remaining(flaws, self.start, result)
        require_none("green", (f"{describe(finding)} is still there" for finding in left))
        require_none("green", unexamined(flaws, result))

    async def run(self, commands: Sequence[NamedCommand], commit: str) -> None:
        if not commands:
            return
        async with self.exported(commit) as folder:
            for name, command in dict.fromkeys(commands):
                finished = await self.processes.run(command, folder, self.settings.check_timeout)
                if finished.problem:
                    account = self.masked(finished).account.replace(str(folder), ".")
                    raise CheckError(f"{name}: `{' '.join(command.split())}` {account}")

    def masked(self, finished: Finished) -> Finished:
        hide = self.mask.hide
        return replace(finished, output=hide(finished.output), complaints=hide(finished.complaints))

    @asynccontextmanager
    async def exported(self, commit: str) -> AsyncIterator[Path]:
        with TemporaryDirectory(prefix="audit-export-", ignore_cleanup_errors=True) as temporary:
            folder = await asyncio.to_thread(self.worktree.export, commit, Path(temporary).resolve())
            for path in self.settings.borrow:
                source, link = self.worktree.root / path, folder / path
                if source.exists() and link.parent.is_dir() and not os.path.lexists(link):
                    link.symlink_to(source)
            yield folder
