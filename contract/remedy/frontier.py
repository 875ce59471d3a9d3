"""The execution frontier: what may start, given what has happened. It knows no process, file or clock."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from graphlib import TopologicalSorter

from contract.remedy.plan import Plan
from contract.remedy.scopes import Owners


class State(StrEnum):
    """Of a task or a checkpoint. `stale`: it passed, but on inputs that have since changed."""

    WAITING = "waiting"
    RUNNING = "running"
    PASSED = "passed"
    STALE = "stale"
    RECHECKING = "rechecking"
    HANDED_BACK = "handed-back"

    @property
    def has_passed(self) -> bool:
        return self in (State.PASSED, State.STALE, State.RECHECKING)


class Frontier:
    """A running task holds its slot, scope and resources from its worker's start to the end of its gate.

    Sets of tasks are integers, in which a lower bit heads a longer chain of dependents.
    """

    def __init__(
        self, plan: Plan, slots: int, states: Mapping[str, State] | None = None, alone: Iterable[str] = ()
    ) -> None:
        self._plan, self._slots = plan, slots
        self._names = _longest_chain_first(plan)
        self._bit = {name: 1 << index for index, name in enumerate(self._names)}
        self._tasks = self._bits(plan.by_id)
        self._needs = {name: self._bits(needs) for name, needs in plan.prerequisites.items()}
        self._users = Owners()
        self._conflicts = self._find_conflicts()
        self._alone = self._bits(alone)
        self._in = dict.fromkeys(State, 0)
        self._due = self._ready = self._reconciled = 0
        self.states = dict.fromkeys(self._names, State.WAITING) | dict(states or {})
        for name, state in self.states.items():
            self._in[state] |= self._bit[name]
        self._reconsider(self._names)

    def release(self) -> list[str]:
        """Start all that may start: tasks, checkpoints, and the checks of stale work that others wait for."""
        started = []
        for name in self._names_of(self._ready & ~self._tasks):
            if not self._needs[name] & ~self._reconciled:
                self._move(name, State.RUNNING)
                started.append(name)
        while self._running.bit_count() < self._slots and (
            free := self._ready & self._tasks & ~self._barred()
        ):
            name = next(self._names_of(free))
            self._move(name, State.RUNNING)
            started.append(name)
        for name in self._names_of(self._in[State.STALE] & self._awaited()):
            self._move(name, State.RECHECKING)
            started.append(name)
        return started

    def passed(self, name: str) -> None:
        self._move(name, State.PASSED)

    def hand_back(self, name: str) -> None:
        self._move(name, State.HANDED_BACK)

    def rerun_alone(self, name: str) -> None:
        self._alone |= self._bit[name]
        self._move(name, State.WAITING)

    def changed(self, paths: Iterable[str]) -> None:
        """A commit has changed these paths, which voids the evidence that rested on them."""
        for name in self._names_of(self._users.overlapping(paths) & self._in[State.PASSED]):
            self._move(name, State.STALE)

    def reconciled(self) -> None:
        """The plan and the notes now tell of every task that has passed."""
        self._reconciled = self._once_passed

    @property
    def awaits_reconciliation(self) -> bool:
        checkpoints = self._names_of(self._ready & ~self._tasks)
        return any(self._needs[name] & ~self._reconciled for name in checkpoints)

    def holding_back(self, name: str) -> str:
        """Why a waiting task or checkpoint has not started. Nothing, if it is eligible."""
        if unmet := self._needs[name] & ~self._in[State.PASSED]:
            verb = "blocked by" if unmet & self._in[State.HANDED_BACK] else "needs"
            return f"{verb} {', '.join(self._names_of(unmet & self._in[State.HANDED_BACK] or unmet))}"
        if name not in self._plan.by_id:
            return ""
        if rivals := self._conflicts[name] & self._running:
            return f"conflicts with {', '.join(self._names_of(rivals))}"
        if self._bit[name] & self._barred():
            return "a task must run singly"
        return "no worker is free" if self._running.bit_count() >= self._slots else ""

    @property
    def _running(self) -> int:
        return self._in[State.RUNNING] & self._tasks

    @property
    def _once_passed(self) -> int:
        return self._in[State.PASSED] | self._in[State.STALE] | self._in[State.RECHECKING]

    def _barred(self) -> int:
        if self._running & self._alone:
            return self._tasks
        barred = self._alone if self._running else 0
        for name in self._names_of(self._running):
            barred |= self._conflicts[name]
        return barred

    def _awaited(self) -> int:
        """The prerequisites of what is next in line. Checking others now would be voided before it helped."""
        next_in_line, free = self._due & ~self._tasks, self._due & self._tasks & ~self._barred()
        for _ in range(min(self._slots - self._running.bit_count(), free.bit_count())):
            if name := next(self._names_of(free), None):
                next_in_line |= self._bit[name]
                free &= ~self._conflicts[name]
        awaited = 0
        for name in self._names_of(next_in_line):
            awaited |= self._needs[name]
        return awaited

    def _move(self, name: str, state: State) -> None:
        self._in[self.states[name]] &= ~self._bit[name]
        self._in[state] |= self._bit[name]
        self.states[name] = state
        self._reconsider([name, *self._plan.dependents[name]])

    def _reconsider(self, names: Iterable[str]) -> None:
        """What is due has seen all its prerequisites pass. It is ready if none has gone stale since."""
        unpassed, never_passed = ~self._in[State.PASSED], ~self._once_passed
        for name in names:
            bit, needs = self._bit[name], self._needs[name]
            is_due = self.states[name] == State.WAITING and not needs & never_passed
            self._due = self._due | bit if is_due else self._due & ~bit
            self._ready = self._ready | bit if is_due and not needs & unpassed else self._ready & ~bit

    def _find_conflicts(self) -> dict[str, int]:
        writers = Owners()
        holders: dict[str, int] = defaultdict(int)
        for task in self._plan.tasks:
            writers.add(self._bit[task.id], task.writes)
            self._users.add(self._bit[task.id], task.inputs)
            for resource in task.resources:
                holders[resource] |= self._bit[task.id]
        conflicts = {}
        for task in self._plan.tasks:
            conflicts[task.id] = writers.overlapping(task.inputs) | self._users.overlapping(task.writes)
            for resource in task.resources:
                conflicts[task.id] |= holders[resource]
        return conflicts

    def _bits(self, names: Iterable[str]) -> int:
        return sum(self._bit[name] for name in set(names))

    def _names_of(self, bits: int) -> Iterator[str]:
        while bits:
            lowest = bits & -bits
            yield self._names[lowest.bit_length() - 1]
            bits ^= lowest


def _longest_chain_first(plan: Plan) -> list[str]:
    chain: dict[str, int] = {}
    for name in TopologicalSorter(plan.dependents).static_order():
        chain[name] = 1 + max((chain[later] for later in plan.dependents[name]), default=0)
    return sorted(plan.prerequisites, key=lambda name: -chain[name])
