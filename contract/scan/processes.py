"""A worker process. Each has a pipe of its own: a pool's shared queue hangs if one dies while it writes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any

from contract.errors import WorkerDiedError


class Worker:
    """`run` is called in the new process, with its end of the pipe and the `arguments`."""

    def __init__(self, run: Callable[..., None], *arguments: object) -> None:
        context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=run, args=(theirs, *arguments), daemon=True)
        # A collection in a forked worker would write to every inherited object, and so copy its page.
        gc.freeze()
        self._process.start()
        gc.unfreeze()
        theirs.close()

    def send(self, work: object) -> None:
        with _noticing_death():
            self.pipe.send(work)

    def receive(self) -> Any:
        with _noticing_death():
            answer = self.pipe.recv()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def end(self) -> None:
        """Killed, not awaited: after Ctrl-C or a failure it may be deep in work that nobody wants."""
        self._process.kill()
        self._process.join()
        self.pipe.close()


class Errand:
    """One piece of work in a process of its own, which ends as soon as it is seen to have answered."""

    def __init__(self, work: Callable[[], object]) -> None:
        self._worker = Worker(_serve_once, work)
        self._answer: Any = None

    def is_busy(self) -> bool:
        if not self._worker.pipe.closed and self._worker.pipe.poll():
            self._collect()
        return not self._worker.pipe.closed

    def wait(self) -> Any:
        if not self._worker.pipe.closed:
            self._collect()
        if isinstance(self._answer, Exception):
            raise self._answer
        return self._answer

    def _collect(self) -> None:
        try:
            self._answer = self._worker.receive()
        except Exception as error:  # noqa: BLE001 - `wait` raises it.
            self._answer = error
        finally:
            self._worker.end()


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise WorkerDiedError("a worker process died, perhaps for lack of memory; try --jobs 1") from None


def _leave_ending_to_parent() -> None:
    """For a child process: it ignores Ctrl-C, and does not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def serve(pipe: Connection, function: Callable[[Any, Any], Any], shared: object, most_objects: int) -> None:
    """Answer each chunk of items with its results, and whether the process has grown too large."""
    _leave_ending_to_parent()
    limit = sys.getallocatedblocks() + most_objects
    while True:
        _answer(
            pipe, lambda: ([function(shared, item) for item in pipe.recv()], sys.getallocatedblocks() > limit)
        )


def _serve_once(pipe: Connection, work: Callable[[], object]) -> None:
    _leave_ending_to_parent()
    _answer(pipe, work)


def _answer(pipe: Connection, work: Callable[[], object]) -> None:
    try:
        pipe.send(work())
    except Exception as error:  # noqa: BLE001 - The caller raises it.
        error.add_note(traceback.format_exc())
        pipe.send(error)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
