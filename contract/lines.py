"""Turn offsets into a file's text into places."""

import bisect
import itertools

from contract.finding import Place


class Lines:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        lengths = (len(line) + 1 for line in text.split("\n")[:-1])
        self._starts = list(itertools.accumulate(lengths, initial=0))

    def place(self, start: int, end: int) -> Place:
        return Place(self._path, *self._position(start), *self._position(end))

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect.bisect(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1
