"""The lines that a scan is about: those under its paths or, in a change, those that it touches."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from contract.code.pieces import Piece
from contract.errors import UnreadableFileError
from contract.selection.scope import Scope
from contract.target import Target


class Edit(NamedTuple):
    """The numbers of a run of lines in the base, and of those that replace it."""

    removed: Sequence[int]
    added: Sequence[int]
    touched: Sequence[int]
    """Those added or, where lines were only removed, the nearest code on either side."""


class Focus:
    def __init__(
        self, paths: Scope, target: Target, base: Target | None = None, changed: Collection[str] = ()
    ) -> None:
        self._paths, self._target, self._base, self._changed = paths, target, base, changed
        self._edits: dict[str, list[Edit]] = {}
        self._lines: dict[str, frozenset[int]] = {}

    @property
    def is_change(self) -> bool:
        return self._base is not None

    def has_file(self, path: str) -> bool:
        return path in self._paths and (not self.is_change or path in self._changed)

    def __contains__(self, piece: Piece) -> bool:
        if not (self.is_change and self.has_file(piece.path)):
            return self.has_file(piece.path)
        return not self.changed_lines(piece.path).isdisjoint(range(piece.first, piece.last + 1))

    def changed_lines(self, path: str) -> frozenset[int]:
        if path not in self._lines:
            self._lines[path] = frozenset(line for edit in self.edits(path) for line in edit.touched)
        return self._lines[path]

    def adds(self, path: str, line: int) -> bool:
        return any(line in edit.added for edit in self.edits(path))

    def edits(self, path: str) -> Sequence[Edit]:
        if self._base is None or path not in self._changed:
            return ()
        if path not in self._edits:
            self._edits[path] = list(_compare(_code_lines(self._base, path), _code_lines(self._target, path)))
        return self._edits[path]


def _compare(before: dict[int, str], after: dict[int, str]) -> Iterator[Edit]:
    old, new = list(before), list(after)
    matcher = SequenceMatcher(a=list(before.values()), b=list(after.values()))
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        if kind != "equal":
            added = new[start:end]
            yield Edit(old[old_start:old_end], added, added or new[max(0, start - 1) : start + 1])


def _code_lines(target: Target, path: str) -> dict[int, str]:
    try:
        lines = target.text(path).split("\n")
    except UnreadableFileError:
        return {}
    return {number: line.rstrip() for number, line in enumerate(lines, 1) if line.strip()}
