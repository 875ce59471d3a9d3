"""Spread work over processes."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakSet

import msgspec

if TYPE_CHECKING:
    from contract.scan.processes import Errand

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_DEFAULT_JOBS = 8
MAX_CHUNK = 32
CHUNKS_PER_JOB = 8

_set_aside: "WeakSet[Errand]" = WeakSet()


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_JOBS)


class Workers(msgspec.Struct, frozen=True):
    jobs: int = 1
    min_items: int = 24
    """Fewer are not worth a process, and are done in this one, unless a call says otherwise."""
    most_objects: int = 2_500_000
    """A worker whose memo has grown by so many, some hundred megabytes, makes way for a fresh one."""

    def map(
        self,
        function: Callable[[Shared, Item], Result],
        shared: Shared,
        items: Iterable[Item],
        *,
        min_items: int | None = None,
    ) -> Iterator[Result]:
        """Yield `function(shared, item)` in the order of the items.

        `shared` reaches each process once, so it can hold a memo. No result may depend on what that holds.
        """
        work = deque(items)
        fewest = max(2, self.min_items if min_items is None else min_items)
        is_shared = self.jobs > 1 and len(work) >= fewest and not _is_worker()
        limit = sys.getallocatedblocks() + self.most_objects if is_shared else 0
        # Until a second core is free, a worker would only repeat what this process can hand down in its memo.
        while work and not (is_shared and len(work) >= fewest and self._is_time_to_share(len(work), limit)):
            yield function(shared, work.popleft())
        if work:
            yield from self._deal(function, shared, list(_chunks(list(work), self.jobs)))

    def aside(self, work: Callable[[], Result], size: int) -> Callable[[], Result]:
        """Start work that cannot be divided, of `size` items, and return what waits for its result."""
        if self.jobs == 1 or size < self.min_items or _is_worker() or not hasattr(os, "fork"):
            return work
        from contract.scan.processes import Errand

        errand = Errand(work)
        _set_aside.add(errand)
        return errand.wait

    def _free_cores(self) -> int:
        return max(1, self.jobs - sum(errand.is_busy() for errand in _set_aside))

    def _is_time_to_share(self, left: int, limit: int) -> bool:
        # Counting objects takes a millisecond, so it is done once for a chunk's worth of items.
        return self._free_cores() > 1 or (left % MAX_CHUNK == 0 and sys.getallocatedblocks() > limit)

    def _deal(self, function: Callable[[Any, Any], Any], shared: object, chunks: list[Any]) -> Iterator[Any]:
        """Hand the next chunk to whichever worker is free, and yield the results in the chunks' order."""
        from multiprocessing.connection import wait

        from contract.scan.processes import Worker, serve

        waiting = deque(enumerate(chunks))
        idle: list[Worker] = []
        busy: dict[Any, tuple[Worker, int]] = {}
        done: dict[int, list[Any]] = {}
        try:
            for index in range(len(chunks)):
                while index not in done:
                    while waiting and len(busy) < self._free_cores():
                        worker = idle.pop() if idle else Worker(serve, function, shared, self.most_objects)
                        busy[worker.pipe] = worker, waiting[0][0]
                        worker.send(waiting.popleft()[1])
                    worker, answered = busy[wait(busy)[0]]
                    done[answered], is_full = worker.receive()
                    del busy[worker.pipe]
                    if is_full:
                        worker.end()
                    else:
                        idle.append(worker)
                yield from done.pop(index)
        finally:
            for worker in (*idle, *(worker for worker, _ in busy.values())):
                worker.end()


def _chunks(items: list[Item], jobs: int) -> Iterator[list[Item]]:
    """They shrink towards the end, so that the workers finish together."""
    start = 0
    while left := len(items) - start:
        size = max(1, min(MAX_CHUNK, left // (jobs * CHUNKS_PER_JOB)))
        yield items[start : start + size]
        start += size


def _is_worker() -> bool:
    import multiprocessing

    return multiprocessing.parent_process() is not None
