"""The lines that a scan is about: those under its paths or, in a change, those that it touches."""

from collections.abc import Collection
from difflib import SequenceMatcher

from contract.code.pieces import Piece
from contract.errors import UnreadableFileError
from contract.selection.scope import Scope
from contract.target import Target


class Focus:
    def __init__(
        self, paths: Scope, target: Target, base: Target | None = None, changed: Collection[str] = ()
    ) -> None:
        self._paths, self._target, self._base, self._changed = paths, target, base, changed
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
        """Where lines were only removed, the nearest code on either side."""
        if self._base is None or path not in self._changed:
            return frozenset()
        if path not in self._lines:
            before, after = _code_lines(self._base, path), _code_lines(self._target, path)
            numbers, changed = list(after), set[int]()
            matcher = SequenceMatcher(a=list(before.values()), b=list(after.values()))
            for kind, _, _, start, end in matcher.get_opcodes():
                if kind != "equal":
                    changed.update(numbers[start:end] or numbers[max(0, start - 1) : start + 1])
            self._lines[path] = frozenset(changed)
        return self._lines[path]


def _code_lines(target: Target, path: str) -> dict[int, str]:
    try:
        lines = target.text(path).split("\n")
    except UnreadableFileError:
        return {}
    return {number: line.rstrip() for number, line in enumerate(lines, 1) if line.strip()}
