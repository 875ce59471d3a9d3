"""Build the scopes of band 2: entries with their guards, their callees, and other writers of their state."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice

from contract.code.pieces import Piece
from contract.code.state import Writers
from contract.ladder.brief import SCOPE_TOKENS, UNIT_TOKENS, Question, Scope, tokens_of, within
from contract.ladder.focus import Focus
from contract.ladder.reach import Entry, Reach
from contract.ladder.spending import estimate_tokens

# Calls are followed this far from an entry, and as far again while there is room.
STEPS = 2
# Entries share a scope up to this size. The rest of it is kept for writers and for further callees.
SHARED_TOKENS = 9_000
SHARING_DEPTH = 3
WRITERS_OF_A_STATE = 3
MAX_NOTE_LENGTH = 400
_TITLE_TOKENS = 200

Asking = Callable[[Sequence[Entry], bool], Sequence[Question]]
"""The questions for a scope, given its entries and whether it changes any state."""


@dataclass
class _Draft:
    entries: list[Entry] = field(default_factory=list)
    pieces: dict[Piece, None] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(entry.note[:MAX_NOTE_LENGTH] for entry in self.entries if entry.note))

    @property
    def tokens(self) -> int:
        return tokens_of(self.pieces) + estimate_tokens(ascii(self.notes)) + _TITLE_TOKENS

    def fill(self, pieces: Iterable[Piece], limit: int) -> None:
        """Add each piece that still fits."""
        room = limit - self.tokens
        for piece in pieces:
            if piece not in self.pieces and (size := tokens_of([piece])) <= room:
                self.pieces[piece] = None
                room -= size

    def joined(self, other: "_Draft") -> "_Draft":
        return _Draft(self.entries + other.entries, self.pieces | other.pieces)


class Scoping:
    """Every piece in the focus that an entry reaches is shown in at least one scope."""

    def __init__(self, reach: Reach, focus: Focus, asking: Asking) -> None:
        self._reach, self._graph, self._focus, self._asking = reach, reach.graph, focus, asking
        self._writers = Writers(reach.graph)

    def scopes(self) -> list[Scope]:
        by_file = sorted(self._reach.entries, key=lambda entry: entry.pieces[0])
        drafts = (
            draft for draft in map(self._of_entry, by_file) if any(p in self._focus for p in draft.pieces)
        )
        scopes = [self._finish(draft) for draft in _shared(drafts)]
        shown = {piece for scope in scopes for piece in scope.pieces}
        for file in self._graph.files.values():
            left = [p for p in file.pieces if p in self._reach and p not in shown and p in self._focus]
            for run in within(UNIT_TOKENS, left):
                scopes.append(
                    self._finish(self._of_deep_code(run), f"{file.path}:{run[0].first}, reached from ")
                )
                shown.update(scopes[-1].pieces)
        return scopes

    def _of_entry(self, entry: Entry) -> _Draft:
        draft = _Draft([entry])
        draft.fill([*entry.own, *self._graph.frame(entry.pieces[0])], SHARED_TOKENS)
        draft.fill((piece for ring in self._reach.rings(entry.own, STEPS) for piece in ring), UNIT_TOKENS)
        return draft

    def _of_deep_code(self, pieces: Sequence[Piece]) -> _Draft:
        """Code too far from any entry to fit beside it is shown with the way that leads there."""
        entry = self._reach.entry_of(pieces[0])
        draft = _Draft([entry], dict.fromkeys(pieces))
        callers = (caller for piece in pieces for caller, _ in self._reach.callers(piece))
        draft.fill([*callers, *entry.guards], SHARED_TOKENS)
        return draft

    def _finish(self, draft: _Draft, prefix: str = "") -> Scope:
        subjects = list(draft.pieces)
        written = {state for piece in subjects for state in self._writers.written_by(piece)}
        rarest_first = sorted(written, key=lambda state: (len(self._writers.of(state)), state))
        others = (
            writer
            for state in rarest_first
            for writer in islice(
                (w for w in self._writers.of(state) if w not in draft.pieces), WRITERS_OF_A_STATE
            )
        )
        draft.fill(others, min(draft.tokens + (SCOPE_TOKENS - SHARED_TOKENS) // 2, SCOPE_TOKENS))
        draft.fill(
            (piece for ring in self._reach.rings(subjects, STEPS) for piece in ring),
            SCOPE_TOKENS,
        )
        first, *more = dict.fromkeys(
            entry.title for entry in sorted(draft.entries, key=lambda e: -e.reachability.rank)
        )
        title = f"{prefix}{first}"[:100] + (f" and {len(more)} more" if more else "")
        changes_state = any(map(self._writers.written_by, draft.pieces))
        return Scope(
            title, self._asking(draft.entries, changes_state), subjects, list(draft.pieces), draft.notes
        )


def _shared(drafts: Iterable[_Draft]) -> Iterator[_Draft]:
    """Only under one folder, where they share most callees, so an edit elsewhere leaves them cached."""
    for _, neighbours in groupby(
        drafts, lambda draft: draft.entries[0].pieces[0].path.split("/")[:-1][:SHARING_DEPTH]
    ):
        current = next(neighbours)
        for draft in neighbours:  # noqa: B031 - Only the first was taken.
            if (both := current.joined(draft)).tokens <= SHARED_TOKENS:
                current = both
            else:
                yield current
                current = draft
        yield current
