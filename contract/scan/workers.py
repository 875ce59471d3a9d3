"""Spread work over processes."""

import gc
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from contract.errors import WorkerDiedError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_DEFAULT_JOBS = 8
MAX_CHUNK = 32
CHUNKS_PER_JOB = 8

# In a worker process: the function and the shared value of the map that started it.
_work: list[tuple[Callable[[Any, Any], Any], Any]] = []


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_JOBS)


@dataclass(frozen=True, slots=True)
class Workers:
    jobs: int = 1

    def map(
        self,
        function: Callable[[Shared, Item], Result],
        shared: Shared,
        items: Iterable[Item],
        *,
        min_items: int = 24,
    ) -> Iterator[Result]:
        """Yield `function(shared, item)` in the order of the items.

        `shared` reaches each process once and lives for the whole map, so it can hold a memo.
        Fewer than `min_items` are not worth a process, and are done in this one.
        """
        work = list(items)
        if self.jobs == 1 or len(work) < max(min_items, 2) or _work:
            return (function(shared, item) for item in work)
        return _map_in_processes(function, shared, work, min(self.jobs, len(work)))


def _map_in_processes(
    function: Callable[[Shared, Item], Result], shared: Shared, items: list[Item], jobs: int
) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context("fork") if hasattr(os, "fork") else None
    size = max(1, min(MAX_CHUNK, len(items) // (jobs * CHUNKS_PER_JOB)))
    others = set(multiprocessing.active_children())
    # A collection in a forked worker would write to every inherited object, and so copy its page.
    gc.freeze()
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (function, shared))
    try:
        chunks = [pool.submit(_run, items[start : start + size]) for start in range(0, len(items), size)]
        chunks.reverse()
        while chunks:
            yield from chunks.pop().result()
    except BrokenProcessPool:
        raise WorkerDiedError("a worker process died, perhaps for lack of memory; try --jobs 1") from None
    finally:
        # Killed, not awaited: after Ctrl-C or a failure they may be deep in work that nobody wants.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(wait=False)
        gc.unfreeze()


def _start_worker(function: Callable[[Any, Any], Any], shared: object) -> None:
    import threading

    _work.append((function, shared))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(items: list[Any]) -> list[Any]:
    [(function, shared)] = _work
    return [function(shared, item) for item in items]
