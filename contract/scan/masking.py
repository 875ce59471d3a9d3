"""Keep the values of secrets out of everything that a scan stores or shows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from contract.errors import UnreadableFileError
from contract.finding import Place, Step
from contract.outcome import Match
from contract.target import Target

# A shorter value, such as "admin", is also an ordinary word: elsewhere it is masked only within quotes.
DISTINCTIVE_LENGTH = 8

_QUOTE = re.compile("[\"'`]")
# Comments are matched too, lest an apostrophe in one turn the literals after it inside out.
_LITERAL_OR_COMMENT = re.compile(
    r"""(?P<quote>"{3}|'{3}|["'`])(?P<literal>(?:\\.|(?!(?P=quote)).)*+)(?P=quote)?|(?:\#|//)[^\n]*""",
    re.DOTALL,
)
# Code ends in a quote or a bracket, and has a space unless it is a single literal.
_CODE_SHAPE = re.compile(r"""(["'`])(?:\\.|(?!\1).)*\1\Z|\S*+\s.*["'`)\]};]\Z""", re.DOTALL)


class Mask:
    """Stars out each secret where it stands and wherever its value recurs. Lengths are kept."""

    def __init__(self, target: Target, secrets: Iterable[Place]) -> None:
        self._target = target
        self._places: dict[str, list[Place]] = defaultdict(list)
        self._lines: dict[str, list[str]] = {}
        self._values: set[str] = set()
        for place in secrets:
            self._places[place.path].append(place)
        for path in self._places:
            self._lines[path] = self._read_without_secrets(path)
        # By how a value starts, since one expression for all would try each of thousands at every character.
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for value in filter(None, self._values):
            self._lengths[value[:DISTINCTIVE_LENGTH]].add(len(value))
        self._hidden: dict[str, str] = {}

    def hide(self, text: str) -> str:
        if not self._lengths:
            return text
        if text not in self._hidden:
            masked = list(text)
            for start, end in self._recurrences(text):
                masked[start:end] = _stars(text[start:end])
            self._hidden[text] = "".join(masked)
        return self._hidden[text]

    def _recurrences(self, text: str) -> Iterator[tuple[int, int]]:
        starts = (
            text[start : start + DISTINCTIVE_LENGTH] for start in range(len(text) - DISTINCTIVE_LENGTH + 1)
        )
        for start, lengths in enumerate(map(self._lengths.get, starts)):
            for length in lengths or ():
                if start + length <= len(text) and text[start : start + length] in self._values:
                    yield start, start + length
        for opening in _QUOTE.finditer(text):
            for closing in _QUOTE.finditer(text, opening.end(), opening.end() + DISTINCTIVE_LENGTH):
                if text[opening.end() : closing.start()] in self._values:
                    yield opening.end(), closing.start()

    def hide_in(self, match: Match) -> Match:
        trace = tuple(Step(step.place, self.hide(step.note)) for step in match.trace)
        return replace(match, message=self.hide(match.message), trace=trace)

    def line(self, path: str, number: int) -> str | None:
        """A line of source that is safe to show, if the file can still be read."""
        if path not in self._lines:
            self._lines[path] = self._read_without_secrets(path)
        lines = self._lines[path]
        return self.hide(lines[number - 1]) if 0 < number <= len(lines) else None

    def _read_without_secrets(self, path: str) -> list[str]:
        try:
            text = self._target.text(path)
        except UnreadableFileError:
            return []
        if path not in self._places:
            return text.split("\n")
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        masked = list(text)
        for place in self._places[path]:
            start = starts[min(place.line, len(starts)) - 1] + place.column - 1
            end = starts[min(place.end_line, len(starts)) - 1] + place.end_column - 1
            for first, last in _secret_spans(text, start, end):
                masked[first:last] = _stars(text[first:last])
                self._values.update(line.strip() for line in text[first:last].split("\n"))
        return "".join(masked).split("\n")


def _secret_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The literals and comments of a place. All of it if it is a bare value, in which quotes mean nothing."""
    found = list(_LITERAL_OR_COMMENT.finditer(text, start, end))
    is_bare = not _CODE_SHAPE.match(text, start, end)
    if not is_bare and any(piece["literal"] for piece in found):
        yield from (piece.span("literal") if piece["quote"] else piece.span() for piece in found)
    else:
        yield start, end


def _stars(secret: str) -> str:
    return re.sub(".", "*", secret)
