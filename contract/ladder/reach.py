"""Follow the call graph from the ways into a project, to learn how exposed each piece of it is."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from contract.code.graph import CodeGraph
from contract.code.pieces import Piece
from contract.finding import Place, Reachability, Step
from contract.ladder.brief import Exposure


@dataclass(frozen=True, eq=False)
class Entry:
    """A way in, such as a route or a library's public function."""

    title: str
    pieces: Sequence[Piece]
    reachability: Reachability
    line: int | None = None
    """Where it is declared, in the file of its first piece, if it is one thing."""
    guards: Sequence[Piece] = ()
    callees: Sequence[Piece] = ()
    """Known by other means than the call graph."""
    note: str = ""
    serves_users: bool = True

    @property
    def own(self) -> list[Piece]:
        return [*self.pieces, *self.guards, *self.callees]


class _Arrival(NamedTuple):
    reachability: Reachability
    entry: Entry
    caller: Piece | None
    line: int
    """In the caller."""


class Reach:
    def __init__(self, graph: CodeGraph) -> None:
        self.graph = graph
        self.entries: list[Entry] = []
        self._arrivals: dict[Piece, _Arrival] = {}

    def enter(self, entries: Sequence[Entry]) -> None:
        """The more exposed must be entered first."""
        self.entries += entries
        self._spread([e for e in entries if e.reachability == Reachability.REACHABLE], Reachability.REACHABLE)
        self._spread(entries, Reachability.INFERRED)

    def __contains__(self, piece: Piece) -> bool:
        return piece in self._arrivals

    def reachability(self, piece: Piece) -> Reachability:
        return self._arrivals[piece].reachability if piece in self else Reachability.UNKNOWN

    def exposure(self, piece: Piece) -> Exposure:
        if piece not in self._arrivals:
            return Exposure(self.reachability(piece))
        entry = self._arrivals[piece].entry
        calls = [
            Step(self._place(caller.path, line), "leads on from here") for caller, line in self.callers(piece)
        ]
        root = [piece, *(caller for caller, _ in self.callers(piece))][-1]
        where = (entry.pieces[0].path, entry.line) if entry.line else (root.path, root.first)
        start = Step(self._place(*where), f"entered by {entry.title}")
        return Exposure(self.reachability(piece), (start, *reversed(calls)))

    def callers(self, piece: Piece) -> Iterator[tuple[Piece, int]]:
        """Back along the shortest way from an entry."""
        while (arrival := self._arrivals[piece]).caller:
            piece = arrival.caller
            yield piece, arrival.line

    def entry_of(self, piece: Piece) -> Entry:
        return self._arrivals[piece].entry

    def entries_to(self, piece: Piece) -> list[Entry]:
        """All that lead there, the nearest first."""
        order, seen = [piece], {piece}
        for used in order:
            fresh = [user for user in self._users.get(used, ()) if user not in seen]
            seen.update(fresh)
            order += fresh
        ranks = {each: rank for rank, each in enumerate(order)}
        leading = [entry for entry in self.entries if not seen.isdisjoint(entry.own)]
        return sorted(leading, key=lambda entry: min(ranks[own] for own in entry.own if own in seen))

    @cached_property
    def _users(self) -> dict[Piece, list[Piece]]:
        users = defaultdict(list)
        for user in self._arrivals:
            for use in self.graph.uses(user):
                users[use.piece].append(user)
        return users

    def rings(self, start: Iterable[Piece], steps: int) -> Iterator[list[Piece]]:
        """The pieces themselves, then what they use, then what that uses."""
        ring = list(dict.fromkeys(start))
        seen = set(ring)
        for _ in range(steps + 1):
            yield ring
            uses = sorted(
                (use for piece in ring for use in self.graph.uses(piece)), key=lambda use: use.is_guess
            )
            ring = list(dict.fromkeys(use.piece for use in uses if use.piece not in seen))
            seen.update(ring)

    def _spread(self, entries: Sequence[Entry], reachability: Reachability) -> None:
        """A guessed call never makes anything reachable."""
        waiting = deque(self._arrivals)
        for entry in entries:
            for piece in entry.own:
                if piece not in self._arrivals:
                    self._arrivals[piece] = _Arrival(reachability, entry, None, 0)
                    waiting.append(piece)
        while waiting:
            caller = waiting.popleft()
            for piece, line, is_guess in self.graph.uses(caller):
                if piece not in self._arrivals and not (is_guess and reachability == Reachability.REACHABLE):
                    self._arrivals[piece] = _Arrival(reachability, self.entry_of(caller), caller, line)
                    waiting.append(piece)

    def _place(self, path: str, line: int) -> Place:
        text = self.graph.files[path].lines[line - 1].rstrip()
        return Place(path, line, len(text) - len(text.lstrip()) + 1, line, len(text) + 1)
