"""The ways in which a command can end, and the failures that it can explain without a traceback."""

from collections.abc import Iterable
from enum import IntEnum


class ExitCode(IntEnum):
    PASSED = 0
    BLOCKED = 1
    MISCONFIGURED = 2
    INCOMPLETE = 3


class ConfigurationError(Exception):
    """The call, the configuration or a data file is wrong. The message names the place and the fix."""


class UnreadableFileError(OSError):
    """A file of the target cannot be read. The message is the reason alone."""


class WorkerDiedError(Exception):
    """A worker process ended before it had finished its work."""


def suggest(wrong: str, known: Iterable[str]) -> str:
    """Say what to write in place of a name that is not known."""
    from difflib import get_close_matches

    names = sorted(known)
    if close := get_close_matches(wrong, names, n=1):
        return f'did you mean "{close[0]}"?'
    if 0 < len(names) <= 20:
        return f"use one of: {', '.join(names)}"
    return "check its spelling, or remove it"


def installing_extra(name: str) -> str:
    """From the checkout, since a package of our name on an index may be a stranger's."""
    return f"in your checkout of audit-platform, run: uv tool install '.[{name}]'"
