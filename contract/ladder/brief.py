"""What a detector of bands 1 and 2 hands the ladder: a prompt, and the scopes to ask about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from contract.code.graph import CodeGraph
from contract.code.pieces import Piece
from contract.finding import Reachability, Step
from contract.ladder.focus import Focus
from contract.ladder.spending import BYTES_PER_TOKEN
from contract.outcome import Skip

SCOPE_TOKENS = 12_000
UNIT_TOKENS = 6_000
# For the heading of a file and the mark of a gap, apart from the path.
_HEADING_BYTES = 20


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    text: str
    band: Literal[1, 2] = 1
    """Band 1 is one pass without tools. Band 2 is several rolls of the hunter's loop."""

    @property
    def wording(self) -> str:
        return " ".join(self.text.split())


@dataclass(frozen=True, slots=True)
class Scope:
    """Code that is shown in one prompt. It is there for the sake of its `subjects`; the rest is context."""

    title: str
    questions: Sequence[Question]
    subjects: Sequence[Piece]
    context: Sequence[Piece] = ()
    notes: Sequence[str] = ()
    """What our own analysis knows of it, such as its routes."""

    @property
    def pieces(self) -> list[Piece]:
        return list(dict.fromkeys((*self.subjects, *self.context)))


class Exposure(NamedTuple):
    """How an outsider gets to a piece. It comes from the code's structure, never from the model."""

    reachability: Reachability
    trace: tuple[Step, ...] = ()


def _as_served(piece: Piece) -> Exposure:
    return Exposure(Reachability.INFERRED)


@dataclass(frozen=True)
class Brief:
    prompt: str
    """Who the model is and what counts as a flaw. The rules and the form of the answer are added to it."""
    graph: CodeGraph
    """Its files are all that the model can read."""
    scopes: Sequence[Scope]
    """The budget goes to the first."""
    exposure: Callable[[Piece], Exposure] = _as_served
    guards: Callable[[Piece], Sequence[str]] | None = None
    """Describes the ways in to a piece and what guards each, for the hunter's tool of that name."""
    skips: Sequence[Skip] = ()


def tokens_of(pieces: Iterable[Piece]) -> int:
    """No fewer than they come to when they are shown."""
    size, paths = 0, set()
    for piece in pieces:
        size += piece.size + _HEADING_BYTES
        paths.add(piece.path)
    return -(-(size + sum(len(ascii(path)) * 2 for path in paths)) // BYTES_PER_TOKEN)


def units(graph: CodeGraph, focus: Focus, *questions: Question) -> Iterator[Scope]:
    """Each file in the focus, in parts if it is long."""
    for path, file in graph.files.items():
        if focus.has_file(path):
            parts = list(within(UNIT_TOKENS, file.pieces))
            for part in parts:
                title = path if len(parts) == 1 else f"{path}:{part[0].first}-{part[-1].last}"
                if subjects := [piece for piece in part if piece in focus]:
                    yield Scope(title, questions, subjects, part)


def within(tokens: int, pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Runs of the pieces, each of one file and of at most this size."""
    for _, of_file in groupby(pieces, lambda piece: piece.path):
        run: list[Piece] = []
        for piece in of_file:
            if run and tokens_of([*run, piece]) > tokens:
                yield run
                run = []
            run.append(piece)
        yield run
