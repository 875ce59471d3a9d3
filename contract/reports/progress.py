"""Show on a terminal how far a long scan has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from contract.target import Progress, no_progress

if TYPE_CHECKING:
    import rich.progress

QUIET_SECONDS = 0.7
SECONDS_BETWEEN_FRAMES = 0.1


@contextmanager
def show_progress() -> Iterator[Progress]:
    """Nothing shows in a pipe or in a quick scan, and nothing stays on the screen."""
    with ExitStack() as cleanup:
        yield _Bar(cleanup).update if sys.stderr.isatty() else no_progress


class _Bar:
    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._display: rich.progress.Progress | None = None
        self._next_frame = time.monotonic() + QUIET_SECONDS

    def update(self, label: str, done: int, total: int) -> None:
        if time.monotonic() < self._next_frame:
            return
        display = self._display = self._display or self._cleanup.enter_context(_new_display())
        display.reset(display.task_ids[0], description=label, completed=done, total=total)
        self._next_frame = time.monotonic() + SECONDS_BETWEEN_FRAMES


def _new_display() -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    # No refreshing thread: workers are forked while the bar is up.
    display = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    display.add_task("", total=None)
    return display
