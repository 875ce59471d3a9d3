"""Time calls to a running `audit-gate mcp`, through the official client."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

import psutil
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client

from domains.security.benchers.speed.stopwatch import Reading, memory_of_tree


@contextmanager
def serving(
    command: Sequence[str], folder: Path, environment: Mapping[str, str]
) -> Iterator[Callable[[], Reading]]:
    """Gives what times one scan of the change since HEAD. The memory is what the server holds after it."""
    parameters = StdioServerParameters(
        command=command[0], args=[*command[1:]], env=dict(environment), cwd=folder
    )
    others = psutil.Process().children()
    with (
        TemporaryFile("w") as log,
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(stdio_client(parameters, log))) as client,
    ):
        [server] = [child for child in psutil.Process().children() if child not in others]

        def call() -> Reading:
            started, cpu_before = time.perf_counter(), sum(server.cpu_times()[:4])
            result = portal.call(client.call_tool, "scan", {"since": "HEAD"})
            wall = time.perf_counter() - started
            if result.is_error:
                raise RuntimeError(f"the MCP call failed: {result.content}")
            return Reading(wall, sum(server.cpu_times()[:4]) - cpu_before, memory_of_tree(server), 0, "")

        yield call
