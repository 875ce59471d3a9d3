"""Run the user's commands so that none outlives its time, or this process, however that ends."""

import asyncio
import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from contract.git import without_locators

SECONDS_OF_GRACE = 1
MAX_OUTPUT_BYTES = 2_000_000
TAIL_CHARACTERS = 2000

# It leads the command's process group, and its input closes when we die. It shares our lock, so the next
# run cannot begin before the group is gone. It dates the record, to mark when the last worker could write.
_WATCHDOG = (
    f'trap "" TERM HUP; read _; kill -s TERM 0; sleep {SECONDS_OF_GRACE}; touch -c "$0"; kill -s KILL 0'
)
# Or a worker's "git status" would lock the index against our commits.
_SPARE_THE_INDEX = {"GIT_OPTIONAL_LOCKS": "0"}


@dataclass(frozen=True, slots=True)
class Finished:
    problem: str
    """How it failed, if it did."""
    output: str
    complaints: str
    timed_out: bool = False

    @property
    def account(self) -> str:
        """The problem, and below it the end of what was printed."""
        printed = (text.strip()[-TAIL_CHARACTERS:] for text in (self.output, self.complaints))
        return "\n".join(filter(None, (self.problem, *printed)))


class Processes:
    """The right to run commands for one work tree, which one process has at a time."""

    def __init__(self, lock: int, record: Path) -> None:
        self._lock, self._record = lock, record

    async def run(
        self,
        command: str | Sequence[str],
        folder: Path,
        timeout: float,
        text: str = "",
        variables: Mapping[str, str] | None = None,
    ) -> Finished:
        """A string is for the shell. `text` is the command's input."""
        words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
        environment = without_locators(os.environ) | {
            "PWD": str(folder),
            **_SPARE_THE_INDEX,
            **(variables or {}),
        }
        # Files, because a pipe stays open for as long as any child that the command leaves behind.
        with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as complaints:
            given.write(text.encode(errors="replace"))
            given.seek(0)
            with self._group() as group:
                try:
                    process = subprocess.Popen(
                        words,
                        cwd=folder,
                        env=environment,
                        stdin=given,
                        stdout=output,
                        stderr=complaints,
                        process_group=group,
                    )
                except OSError as error:
                    return Finished(f"{words[0]} could not be started: {error.strerror}", "", "")
                code = await _exit_code(process, group, timeout)
            return Finished(_problem(code, timeout), _end_of(output), _end_of(complaints), code is None)

    @contextmanager
    def _group(self) -> Iterator[int]:
        with subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, self._record],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[self._lock],
            process_group=0,
        ) as watchdog:
            try:
                yield watchdog.pid
            finally:
                _signal(watchdog.pid, signal.SIGKILL)


async def _exit_code(process: "subprocess.Popen[bytes]", group: int, timeout: float) -> int | None:
    deadline, pause = time.monotonic() + timeout, 0.001
    try:
        while process.poll() is None and time.monotonic() < deadline:
            await asyncio.sleep(pause := min(pause * 2, 0.05))
        return process.returncode
    finally:
        # Nothing is awaited here, so a second cancellation cannot cut it short.
        if process.poll() is None:
            _signal(group, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_OF_GRACE)
            process.kill()
            process.wait()


def _problem(code: int | None, timeout: float) -> str:
    if code is None:
        return f"timed out after {timeout:g} s"
    return f"exited with {code}" if code else ""


def _signal(group: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, number)


def _end_of(stream: IO[bytes]) -> str:
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - MAX_OUTPUT_BYTES))
    return stream.read().decode(errors="replace")
