"""The code as a model may see it: only the brief's files, without secrets, and with every line numbered."""

import json
import posixpath
import re
from collections.abc import Collection, Iterable
from itertools import groupby

from contract.code.graph import CodeGraph
from contract.code.pieces import MAX_LINE_LENGTH, Piece
from contract.finding import Place
from contract.ladder.brief import Scope
from contract.ladder.failures import Failure, ModelError
from contract.ladder.focus import Focus
from contract.scan.masking import Mask

MIN_QUOTE_LENGTH = 6
# A model may join the lines of one statement.
MAX_QUOTE_LINES = 10

# A model takes these for line ends, or they hide text from whoever reads the same file.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]"
)
_GUTTER = re.compile(r"^ *\d+[|+] ?", re.MULTILINE)


class Source:
    def __init__(self, graph: CodeGraph, focus: Focus, mask: Mask, searched: Collection[str]) -> None:
        """A file that was not `searched` for secrets is not shown."""
        self.graph, self.focus, self._mask = graph, focus, mask
        self.paths = dict.fromkeys(path for path in graph.files if path in searched)
        self._lines: dict[str, list[str]] = {}

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            numbers = range(1, len(self.graph.files[path].lines) + 1 if path in self.paths else 0)
            masked = (self._mask.line(path, number) or "" for number in numbers)
            self._lines[path] = list(map(legible, masked))
        return self._lines[path]

    def hide(self, text: str) -> str:
        return self._mask.hide(text)

    def quoted(self, text: str) -> str:
        """For a path, a route or anything else from the tree that is not shown as code."""
        return json.dumps(self.hide(text))

    def numbered(self, path: str, first: int, last: int) -> list[str]:
        changed, lines = self.focus.changed_lines(path), self.lines(path)
        numbers = range(max(first, 1), min(last, len(lines)) + 1)
        return [f"{n}{'+' if n in changed else '|'} {lines[n - 1]}".rstrip() for n in numbers]

    def show(self, pieces: Iterable[Piece]) -> str:
        """Files come in the order of their first pieces. Raises `ModelError` for a piece that is empty."""
        distinct = list(dict.fromkeys(pieces))
        ranks = {path: rank for rank, path in enumerate(dict.fromkeys(piece.path for piece in distinct))}
        shown = []
        for path, of_file in groupby(sorted(distinct, key=lambda p: (ranks[p.path], p)), lambda p: p.path):
            shown.append(f"\nFile {self.quoted(path)}")
            lines, end = self.lines(path), 0
            for piece in of_file:
                if not any(lines[piece.first - 1 : piece.last]):
                    raise ModelError(Failure.EMPTY_READ, f"{path} could not be read, or searched for secrets")
                if any(line.strip() for line in lines[end : piece.first - 1]):
                    shown.append("...")
                shown += self.numbered(path, piece.first, piece.last)
                end = piece.last
        return "\n".join(shown)

    def show_scope(self, scope: Scope, *more: Piece) -> str:
        context = (piece for piece in (*scope.context, *more) if piece.path in self.paths)
        notes = [f"Known: {self.quoted(note)}" for note in scope.notes]
        return "\n".join(
            (f"Scope {self.quoted(scope.title)}", *notes, self.show([*scope.subjects, *context]))
        )

    def path_meant(self, written: str) -> str:
        """A model may write a path as `./app.py` or `/app.py`, or with backslashes."""
        if written in self.paths:
            return written
        return posixpath.normpath(written.replace("\\", "/")).lstrip("/")

    def locate(self, path: str, line: int, quote: str) -> Place | None:
        """Where the quote stands, if it starts on that line of that file. Layout does not count."""
        path = self.path_meant(path)
        if path not in self.paths or not 0 < line <= len(lines := self.lines(path)):
            return None
        rows = lines[line - 1 : line + quote.count("\n") + MAX_QUOTE_LINES]
        marks = [
            (line + n, column)
            for n, row in enumerate(rows)
            for column, c in enumerate(row, 1)
            if not c.isspace()
        ]
        text, whole_line = _squeezed("".join(rows)), _squeezed(rows[0])
        for wanted in (_squeezed(quote), _squeezed(_GUTTER.sub("", quote))):
            is_telling = re.search(r"\w", wanted) and (
                len(wanted) >= MIN_QUOTE_LENGTH or wanted == whole_line
            )
            if is_telling and 0 <= (start := text.find(wanted)) < len(whole_line):
                (_, column), (end_line, end_column) = marks[start], marks[start + len(wanted) - 1]
                return Place(path, line, column, end_line, end_column + 1)
        return None

    def piece_at(self, place: Place) -> Piece:
        piece = self.graph.files[place.path].piece_at(place.line)
        assert piece, "code is quoted there"
        return piece


def legible(line: str) -> str:
    return _UNSEEN.sub(" ", line[:MAX_LINE_LENGTH])


def _squeezed(text: str) -> str:
    return "".join(text.split())
