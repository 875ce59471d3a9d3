"""A file's text as lines: the places of its offsets, and the marks of an unfinished merge."""

import bisect
import itertools
import re

from contract.finding import Place

_CONFLICT_MARKER = re.compile(r"\n(?:<{7}|>{7}|={7})(?:[ \t]|$)", re.MULTILINE)


def merge_conflict(text: str) -> str | None:
    """Why the text is not yet a file to judge, if a merge has left its markers in it."""
    marker = _CONFLICT_MARKER.search(f"\n{text}")
    if marker is None:
        return None
    line = text.count("\n", 0, marker.start()) + 1
    return f"it has a merge conflict marker at line {line}"


class Lines:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        lengths = (len(line) + 1 for line in text.split("\n")[:-1])
        self.starts = list(itertools.accumulate(lengths, initial=0))

    def place(self, start: int, end: int) -> Place:
        return Place(self._path, *self._position(start), *self._position(end))

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect.bisect(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1
