"""Take charge of a work tree: one run at a time, which any signal to stop lets tidy up."""

import asyncio
import signal
import sys
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from contract.errors import ConfigurationError
from contract.remedy.processes import SECONDS_OF_GRACE, Processes


@contextmanager
def taking_charge(lock: Path, record: Path) -> Iterator[Processes]:
    """Waits long enough for the commands of a killed run to be ended."""
    if sys.platform == "win32":
        raise ConfigurationError("this needs process groups, which Windows lacks; run it under WSL")
    lock.parent.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + 3 * SECONDS_OF_GRACE
    with lock.open("a") as stream:
        while not _try_lock(stream):
            if time.monotonic() > deadline:
                raise ConfigurationError("another run is at work in this repository; wait for it, or stop it")
            time.sleep(0.05)
        yield Processes(stream.fileno(), record)


def is_taken(lock: Path) -> bool:
    with suppress(FileNotFoundError), lock.open() as stream:
        return not _try_lock(stream)
    return False


def _try_lock(stream: IO[str]) -> bool:
    import fcntl

    with suppress(BlockingIOError):
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def run_until_stopped(work: Coroutine[Any, Any, None]) -> bool:
    """Whether it finished. Ctrl-C, a hang-up and a request to end all cancel it, so that it can tidy up."""

    async def main() -> None:
        task = asyncio.ensure_future(work)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        await task

    with suppress(asyncio.CancelledError):
        asyncio.run(main())
        return True
    return False
