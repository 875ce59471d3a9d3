"""Carry out a plan: start what the frontier releases, and tell it what came of each."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from msgspec.structs import replace

from contract.remedy.acceptance import accept, uncovered, verify
from contract.remedy.branch import SharedBranch, StrayError
from contract.remedy.checking import Checker, CheckError
from contract.remedy.frontier import State
from contract.remedy.job import Job
from contract.remedy.plan import Task
from contract.remedy.publishing import Publisher
from contract.remedy.reconciling import reconcile
from contract.remedy.record import Progress, Record, store
from contract.remedy.recovery import Move, Turn, next_move
from contract.remedy.scopes import within
from contract.remedy.worker import take_turn
from contract.scan.cache import values_digest
from contract.wording import first_few

SECONDS_BETWEEN_LOOKS = 2
MAX_VOIDINGS = 3


class Orchestrator:
    def __init__(
        self,
        job: Job,
        record: Record,
        checker: Checker,
        publisher: Publisher | None,
        say: Callable[[str], None],
    ) -> None:
        self._job, self._record, self._checker = job, record, checker
        self._publisher, self._say = publisher, say
        self._plan, self._worktree = checker.plan, job.worktree
        self._activities: set[asyncio.Task[None]] = set()
        earlier, record.head = record.head, self._worktree.head()
        self._reopen()
        self._frontier = record.frontier(self._plan)
        self._frontier.changed(self._worktree.changed(earlier, record.head))
        self._branch = SharedBranch(self._worktree, self._plan, record, self._frontier.changed)

    async def run(self) -> None:
        record = self._record
        record.acceptance, record.strays = None, within(record.strays, self._branch.watch.dirty)
        start, yours = record.head, self._branch.watch.dirty
        kept = self._worktree.keep(yours, "your uncommitted work, as the run began")
        try:
            await self._drain()
            self._reconcile()
            if all(state.has_passed for state in self._frontier.states.values()):
                await self._close()
            if self._publisher:
                await self._publisher.publish()
        finally:
            for activity in self._activities:
                activity.cancel()
            await asyncio.gather(*self._activities, return_exceptions=True)
            record.undone = dict.fromkeys(self._undone(yours, start), kept) if kept else {}
            self._save()

    def _undone(self, yours: Sequence[str], start: str) -> list[str]:
        """A worker's `git stash`, `restore` or `clean` takes the user's work with it."""
        committed = self._worktree.changed(start, self._worktree.head())
        return sorted(set(yours).difference(self._worktree.dirty(), committed))

    async def _drain(self) -> None:
        while True:
            if self._frontier.awaits_reconciliation:
                self._reconcile()
            for name in self._frontier.release():
                self._start(self._carry_out(name))
            self._save()
            if not self._activities:
                return
            done, _ = await asyncio.wait(
                self._activities, timeout=SECONDS_BETWEEN_LOOKS, return_when=asyncio.FIRST_COMPLETED
            )
            for activity in done:
                self._activities.remove(activity)
                activity.result()
            # The records are brought up to date in a lull, when that holds up no task.
            if not done:
                self._branch.look()
                if any(each.commit and not each.reconciled for each in self._record.progress.values()):
                    self._reconcile()

    async def _close(self) -> None:
        record = self._record
        for _ in range(MAX_VOIDINGS):
            self._say("verifying, for final acceptance")
            commit = record.head
            await verify(self._checker, record, commit)
            self._save()
            evidence = await accept(self._checker, record, commit)
            self._branch.look()
            if record.head == commit:
                record.acceptance = replace(evidence, basis=self._plan.digest)
                break
        if record.acceptance and record.acceptance.state == "passed":
            for name in self._plan.by_id:
                self._frontier.passed(name)

    async def _carry_out(self, name: str) -> None:
        progress, task = self._record.progress[name], self._plan.by_id.get(name)
        try:
            if task is None:
                self._note(name, "checking")
                await self._checker.run([self._checker.checkpoint(name)], self._record.head)
            elif self._frontier.states[name] == State.RECHECKING:
                self._note(name, "checking again, as its inputs have changed")
                await self._recheck(task)
            else:
                await self._mend(task)
        except StrayError as error:
            if progress.alone:
                self._hand_back(name, f"scope: it edited {error}, outside its scope")
            else:
                progress.alone = True
                self._frontier.rerun_alone(name)
                self._note(name, f"will run again singly, as {error} changed outside every scope")
        except CheckError as error:
            self._hand_back(name, str(error))
        else:
            self._frontier.passed(name)
            progress.reconciled, progress.note = False, ""
            self._say(f"{name}: passed")
            if self._publisher and progress.commit:
                self._start(self._publisher.publish())

    async def _mend(self, task: Task) -> None:
        progress = self._record.progress[task.id]
        self._require_a_free_hand(task)
        self._note(task.id, "checking that there is work to do")
        if not await self._checker.is_red(task, self._record.head):
            await self._recheck(task)
            return
        self._require_a_free_hand(task)
        progress.holds_scope, progress.ignored = True, self._worktree.ignored(task.writes)
        try:
            while True:
                move, reason = next_move(progress.turns, self._checker.settings.attempts)
                if move == Move.HAND_BACK:
                    raise CheckError(reason)
                turn = await (self._repair(task) if move == Move.REPAIR else self._diagnose(task))
                if turn is None:
                    return
                progress.turns.append(replace(turn, kept=self._branch.set_aside(task, "did not pass")))
        except BaseException:
            if not (progress.commit and self._worktree.holds(progress.commit)):
                self._branch.set_aside(task, "stopped")
            raise
        finally:
            progress.holds_scope = False

    def _require_a_free_hand(self, task: Task) -> None:
        for behaviour in self._plan.verified_in_gate(task):
            if behaviour not in self._plan.feature_map:
                raise CheckError(uncovered(behaviour))
        if edits := self._branch.edits(task):
            raise CheckError(
                f"uncommitted changes lie in its scope: {first_few(edits)}; commit or stash them"
            )

    async def _repair(self, task: Task) -> Turn | None:
        """Nothing, if the repair has passed and is committed."""
        progress = self._record.progress[task.id]
        turn = await self._watch_worker(task)
        if turn.boundary:
            return turn
        for _ in range(MAX_VOIDINGS):
            parent, candidate = self._branch.freeze(task)
            self._note(task.id, "at its gate")
            try:
                progress.checks = await self._checker.gate(task, parent, candidate)
            except CheckError as error:
                self._say(f"{task.id}: failed {str(error).splitlines()[0]}")
                return replace(turn, failure=str(error))
            if self._branch.commit(task, candidate, self._save):
                if turn.learnt:
                    progress.turns.append(turn)
                return None
        return replace(turn, boundary="its inputs keep changing while it is checked")

    async def _watch_worker(self, task: Task) -> Turn:
        self._branch.look()
        self._note(task.id, "worker at work")
        turns = self._record.progress[task.id].turns
        alarm = self._branch.at_work[task.id] = asyncio.get_running_loop().create_future()
        worker = asyncio.create_task(take_turn(self._checker, task, Move.REPAIR, turns, self._worktree.root))
        try:
            await asyncio.wait([worker, alarm], return_when=asyncio.FIRST_COMPLETED)
        finally:
            worker.cancel()
            await asyncio.wait([worker])
        self._branch.look()
        self._branch.at_work.pop(task.id, None)
        if alarm.done():
            raise StrayError(first_few(alarm.result()))
        return worker.result()

    async def _diagnose(self, task: Task) -> Turn:
        self._note(task.id, "diagnosing")
        turns = self._record.progress[task.id].turns
        async with self._checker.exported(turns[-1].kept or self._record.head) as folder:
            return await take_turn(self._checker, task, Move.DIAGNOSE, turns, folder)

    async def _recheck(self, task: Task) -> None:
        for _ in range(MAX_VOIDINGS):
            commit = self._record.head
            await self._checker.still_holds(task, commit)
            if not within(self._worktree.changed(commit, self._record.head), task.inputs):
                return
        raise CheckError("its inputs keep changing while it is checked")

    def _hand_back(self, name: str, reason: str) -> None:
        progress = self._record.progress[name]
        self._frontier.hand_back(name)
        progress.note, progress.reconciled = reason, False
        # The next run tries again unless a worker has had its whole say.
        was_tried = not progress.turns[-1].broke_off if progress.turns else progress.alone
        progress.basis = self._basis(self._plan.by_id[name]) if was_tried else ""
        self._say(f"{name}: handed back: {reason.splitlines()[0]}")

    def _reopen(self) -> None:
        for task in self._plan.tasks:
            progress = self._record.progress[task.id]
            if progress.state == State.HANDED_BACK and progress.basis != self._basis(task):
                self._record.progress[task.id] = Progress()

    def _basis(self, task: Task) -> str:
        terms = (task.model_dump(exclude={"status"}), self._plan.checks, self._plan.features)
        inputs = self._worktree.listing(self._record.head, task.inputs)
        return values_digest(terms, self._checker.settings, inputs)

    def _reconcile(self) -> None:
        self._branch.look()
        self._save()
        reconcile(self._job, self._plan, self._record)
        self._branch.watch.excuse([self._job.plan_file, self._job.notes_file])
        self._frontier.reconciled()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._activities.add(asyncio.create_task(work))

    def _note(self, name: str, note: str) -> None:
        self._record.progress[name].note = note
        self._save()
        self._say(f"{name}: {note}")

    def _save(self) -> None:
        for name, state in self._frontier.states.items():
            self._record.progress[name].state = state
        store(self._job.record_file, self._record)
