"""Make calls in a new interpreter, so that a crash or a passed deadline costs only the call at hand.

Unlike a process of `multiprocessing`, it can be started by a worker, whether local or Dask's.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, Self, TypeVar

from contract.errors import WorkerDiedError

Result = TypeVar("Result")


class Deputy:
    """One process serves call after call, since starting it costs more than most scans do."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def call(self, deadline: float, function: Callable[..., Result], *arguments: object) -> Result:
        """`function(*arguments)`, or `TimeoutError`. If it raises or crashes, `WorkerDiedError`."""
        # -P keeps the current folder, which may be a scanned one, off the path.
        command = [sys.executable, "-P", "-m", __name__]
        process = self._process or subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._process = process
        assert process.stdin
        assert process.stdout
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            process.kill()

        timer = threading.Timer(deadline, give_up)
        timer.daemon = True
        timer.start()
        try:
            _send((function, arguments), process.stdin)
            result: Result = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._stop()
            if is_late.is_set():
                raise TimeoutError(f"no answer in {deadline:g} s") from None
            raise WorkerDiedError("the process died, perhaps for lack of memory") from None
        finally:
            timer.cancel()
            timer.join()
        if is_late.is_set():
            self._stop()
        return result

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(BrokenPipeError), process:
                process.kill()


def _send(message: object, stream: IO[bytes]) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _serve() -> None:
    from contract.console import collect_seldom

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a call prints must not be taken for its answer.
    os.dup2(2, 1)
    calls: SimpleQueue[tuple[Callable[..., object], tuple[Any, ...]]] = SimpleQueue()

    def listen() -> None:
        """The pipe closes when the caller ends, however it does, and nobody then wants the work."""
        try:
            while True:
                calls.put(pickle.load(requests))
        finally:
            os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, arguments = calls.get()
        _send(function(*arguments), answers)


if __name__ == "__main__":
    _serve()
