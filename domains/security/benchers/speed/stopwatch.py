"""Measure what one command costs, with all the processes that it starts."""

import os
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import psutil

SECONDS_BETWEEN_SAMPLES = 0.1


@dataclass(frozen=True, slots=True)
class Reading:
    wall_seconds: float
    cpu_seconds: float
    peak_bytes: int
    exit_code: int
    output: str


def time_command(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], stdin: str = ""
) -> Reading:
    samples, ended = [0], threading.Event()
    with TemporaryFile("w+", errors="replace") as output:
        started, cpu_before = time.perf_counter(), _cpu_of_children()
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=output
        ) as process:
            root = psutil.Process(process.pid)

            def sample() -> None:
                while not ended.wait(SECONDS_BETWEEN_SAMPLES):
                    samples.append(memory_of_tree(root))

            threading.Thread(target=sample, daemon=True).start()
            try:
                process.communicate(stdin.encode())
            finally:
                ended.set()
        wall, cpu = time.perf_counter() - started, _cpu_of_children() - cpu_before
        output.seek(0)
        return Reading(wall, cpu, max(samples), process.returncode, output.read())


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def memory_of_tree(root: psutil.Process) -> int:
    """Where the system can tell, a page that forked workers share counts once."""
    total = 0
    with suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total
