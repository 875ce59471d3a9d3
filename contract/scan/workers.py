"""Spread work over processes."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakSet

import msgspec

from contract.errors import WorkerDiedError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_DEFAULT_JOBS = 8
MAX_CHUNK = 32
CHUNKS_PER_JOB = 8

_set_aside: "WeakSet[Connection]" = WeakSet()


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_JOBS)


class Workers(msgspec.Struct, frozen=True):
    jobs: int = 1
    min_items: int = 24
    """Fewer are not worth a process, and are done in this one, unless a call says otherwise."""

    def map(
        self,
        function: Callable[[Shared, Item], Result],
        shared: Shared,
        items: Iterable[Item],
        *,
        min_items: int | None = None,
    ) -> Iterator[Result]:
        """Yield `function(shared, item)` in the order of the items.

        `shared` reaches each process once and lives for the whole map, so it can hold a memo.
        """
        work = deque(items)
        fewest = max(2, self.min_items if min_items is None else min_items)
        # Until a second core is free, a worker would only repeat what this process can hand down in its memo.
        while work and (self.jobs == 1 or len(work) < fewest or _is_worker() or self._free_cores() < 2):
            yield function(shared, work.popleft())
        if work:
            yield from _map_in_processes(function, shared, list(work), min(self.jobs, len(work)))

    def _free_cores(self) -> int:
        return self.jobs - sum(not (pipe.closed or pipe.poll()) for pipe in _set_aside)

    def aside(self, work: Callable[[], Result], size: int) -> Callable[[], Result]:
        """Start work that cannot be divided, of `size` items, and return what waits for its result."""
        if self.jobs == 1 or size < self.min_items or _is_worker() or not hasattr(os, "fork"):
            return work
        import multiprocessing

        context = multiprocessing.get_context("fork")
        ours, theirs = context.Pipe()
        worker = context.Process(target=_serve_once, args=(theirs, work), daemon=True)
        gc.freeze()
        worker.start()
        gc.unfreeze()
        theirs.close()
        _set_aside.add(ours)

        def wait() -> Result:
            with ours, _noticing_death():
                answer: Result | Exception = ours.recv()
            worker.join()
            if isinstance(answer, Exception):
                raise answer
            return answer

        return wait


def _map_in_processes(
    function: Callable[[Shared, Item], Result], shared: Shared, items: list[Item], jobs: int
) -> Iterator[Result]:
    """Each worker has a pipe of its own: a pool's shared queue hangs if one dies while it writes."""
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
    workers = {}
    # A collection in a forked worker would write to every inherited object, and so copy its page.
    gc.freeze()
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_serve, args=(theirs, function, shared), daemon=True)
            worker.start()
            workers[ours] = worker
            theirs.close()
        yield from _deal(list(_chunks(items, jobs)), list(workers))
    finally:
        # Killed, not awaited: after Ctrl-C or a failure they may be deep in work that nobody wants.
        for pipe, worker in workers.items():
            worker.kill()
            worker.join()
            pipe.close()
        gc.unfreeze()


def _chunks(items: list[Item], jobs: int) -> Iterator[list[Item]]:
    """They shrink towards the end, so that the workers finish together."""
    start = 0
    while left := len(items) - start:
        size = max(1, min(MAX_CHUNK, left // (jobs * CHUNKS_PER_JOB)))
        yield items[start : start + size]
        start += size


def _deal(chunks: Sequence[Sequence[object]], pipes: Sequence["Connection"]) -> Iterator[Any]:
    """Hand the next chunk to whichever worker is free, and yield the results in the chunks' order."""
    from multiprocessing.connection import wait

    waiting = enumerate(chunks)
    busy: dict[Any, int] = {}
    done: dict[int, list[Any]] = {}

    def occupy(pipe: "Connection") -> None:
        for index, chunk in islice(waiting, 1):
            with _noticing_death():
                pipe.send(chunk)
            busy[pipe] = index

    for pipe in pipes:
        occupy(pipe)
    for index in range(len(chunks)):
        while index not in done:
            ready: Any = wait(busy)[0]
            with _noticing_death():
                answer = ready.recv()
            if isinstance(answer, Exception):
                raise answer
            done[busy.pop(ready)] = answer
            occupy(ready)
        yield from done.pop(index)


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise WorkerDiedError("a worker process died, perhaps for lack of memory; try --jobs 1") from None


def _leave_ending_to_parent() -> None:
    """For a child process: it ignores Ctrl-C, and does not outlive a parent that is killed."""
    import threading

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _serve(pipe: "Connection", function: Callable[[Any, Any], Any], shared: object) -> None:
    _leave_ending_to_parent()
    while True:
        _answer(pipe, lambda: [function(shared, item) for item in pipe.recv()])


def _serve_once(pipe: "Connection", work: Callable[[], object]) -> None:
    _leave_ending_to_parent()
    _answer(pipe, work)


def _answer(pipe: "Connection", work: Callable[[], object]) -> None:
    import traceback

    try:
        pipe.send(work())
    except Exception as error:  # noqa: BLE001 - The caller raises it.
        error.add_note(traceback.format_exc())
        pipe.send(error)


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _is_worker() -> bool:
    import multiprocessing

    return multiprocessing.parent_process() is not None
