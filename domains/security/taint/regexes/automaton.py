"""Build an automaton that has one path for each way in which a backtracking matcher can read a subject.

A state is a place in the pattern at which a character was just read. Two routes between the same places
stay two edges, since the matcher tries both.
"""

from __future__ import annotations

from collections import Counter
from typing import Final, NamedTuple, TypeAlias

from domains.security.taint.regexes import tree

ACCEPT: Final = 0
INITIAL: Final = 1

# A counted repeat is written out at most this many times: more copies add no new kind of ambiguity.
_MOST_COPIES = 4
# A count that leaves this many rounds open multiplies choices as badly as a star does.
_MANY_ROUNDS = 12
_ENDLESS_ROUNDS = 1000

_FREE = tree.Guard()


class OverBudgetError(Exception):
    """The pattern takes more work than it is allowed."""


class Budget:
    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise OverBudgetError


class Edge(NamedTuple):
    """Reads a character of `mask`. An edge that is not `certain` also depends on an unmodelled test."""

    target: int
    mask: int
    certain: bool


# The states from which the matcher can have come to a point of the pattern, each with the test on the way.
_Routes: TypeAlias = list[tuple[int, tree.Guard]]


class Automaton:
    """`edges` has each state's edges. `probes` are the states of lookaheads and atomic groups, tried alone.

    With `loop_long_counts`, a repeat such as `(...){1,50}` becomes a loop, although it is bounded.
    """

    def __init__(
        self,
        pattern: tree.Pattern,
        anchored_start: bool,
        anchored_end: bool,
        loop_long_counts: bool,
        budget: Budget,
    ) -> None:
        self.edges: list[list[Edge]] = [[], []]
        self.probes: set[int] = set()
        self._masks = [pattern.alphabet | tree.END, tree.START]
        self._classes = _classes_looked_back_at(pattern)
        self._loop_long_counts = loop_long_counts
        self._budget = budget
        routes = [(INITIAL, _FREE)]
        if not anchored_start:
            routes += self._loop(tree.Characters(pattern.alphabet), routes, committed=False)
        routes = self._follow(pattern.root, routes, committed=False)
        self._connect(self._guarded(routes, tree.TEXT_END if anchored_end else _FREE), ACCEPT)

    def _follow(self, node: tree.Node, routes: _Routes, committed: bool) -> _Routes:
        """Extend the routes through `node`. Where `committed`, a choice once made is never revisited."""
        self._budget.spend(1 + len(routes))
        match node:
            case tree.Characters():
                return self._read(node.mask, routes)
            case tree.Backreference():
                return self._read(node.mask, self._guarded(routes, tree.UNKNOWN_TEST))
            case tree.Guard():
                return self._guarded(routes, node)
            case tree.Sequence():
                for part in node.parts:
                    routes = self._follow(part, routes, committed)
                return routes
            case tree.Choice():
                ends: _Routes = []
                for part in node.parts:
                    ends += self._follow(part, routes, committed)
                    routes = self._declining(part, routes, committed)
                return _merged(ends, committed)
            case tree.Repeat():
                return self._repeat(node, routes, committed)
            case tree.Atomic():
                if not committed:
                    self._probe(node.body, routes)
                return self._follow(node.body, routes, committed=True)
            case tree.Lookahead():
                self._probe(node.body, routes)
                return self._guarded(routes, tree.UNKNOWN_TEST)

    def _repeat(self, node: tree.Repeat, routes: _Routes, committed: bool) -> _Routes:
        open_rounds = node.most - node.least
        long_count = open_rounds >= _MANY_ROUNDS and not isinstance(node.body, tree.Characters)
        loops = open_rounds >= _ENDLESS_ROUNDS or (long_count and self._loop_long_counts)
        for _ in range(min(node.least, _MOST_COPIES) - loops):
            routes = self._follow(node.body, routes, committed)
        if loops:
            ends = self._loop(node.body, routes, committed) + (routes if node.least == 0 else [])
            return _merged(self._declining(node.body, ends, committed), committed)
        ends = []
        for _ in range(min(open_rounds, _MOST_COPIES)):
            ends += self._declining(node.body, routes, committed)
            routes = self._follow(node.body, routes, committed)
        return _merged(ends + routes, committed)

    def _loop(self, body: tree.Node, routes: _Routes, committed: bool) -> _Routes:
        """One or more rounds.

        The body is entered from stand-in states, one for each class of character that can come before it.
        Their edges are then copied to the real routes and to the body's own ends.
        """
        entries = [self._new_state(kind) for kind in (tree.START, *self._classes)]
        ends = self._follow(body, [(entry, _FREE) for entry in entries], committed)
        rounds = [route for route in ends if route[0] not in entries]
        empty_rounds: _Routes = []
        for entry in entries:
            first, self.edges[entry] = self.edges[entry], []
            comes_before = tree.Guard(before=self._masks[entry])
            for source, guard in self._guarded(routes + rounds, comes_before):
                self._budget.spend(1 + len(first))
                self.edges[source] += [
                    Edge(edge.target, edge.mask & guard.after, edge.certain and guard.exact)
                    for edge in first
                    if edge.mask & guard.after
                ]
            for state, guard in ends:
                if state == entry:
                    empty_rounds += self._guarded(self._guarded(routes, comes_before), guard)
        return rounds + empty_rounds

    def _probe(self, body: tree.Node, routes: _Routes) -> None:
        first = len(self.edges)
        self._connect(self._follow(body, self._guarded(routes, tree.UNKNOWN_TEST), committed=False), ACCEPT)
        self.probes.update(range(first, len(self.edges)))

    def _declining(self, option: tree.Node, routes: _Routes, committed: bool) -> _Routes:
        """The routes that pass an option by. A committed matcher is taken to decide by one character."""
        return self._guarded(routes, tree.Guard(after=~_first(option))) if committed else routes

    def _guarded(self, routes: _Routes, test: tree.Guard) -> _Routes:
        return [
            (state, tree.Guard(after=guard.after & test.after, exact=guard.exact and test.exact))
            for state, guard in routes
            if self._masks[state] & test.before and guard.after & test.after
        ]

    def _read(self, mask: int, routes: _Routes) -> _Routes:
        states = [self._new_state(mask & kind) for kind in self._classes if mask & kind]
        for state in states:
            self._connect(routes, state)
        return [(state, _FREE) for state in states]

    def _connect(self, routes: _Routes, target: int) -> None:
        self._budget.spend(len(routes))
        for source, guard in routes:
            if mask := self._masks[target] & guard.after:
                self.edges[source].append(Edge(target, mask, guard.exact))

    def _new_state(self, mask: int) -> int:
        self._masks.append(mask)
        self.edges.append([])
        return len(self.edges) - 1


def _merged(routes: _Routes, committed: bool) -> _Routes:
    """Two copies of a route show its ambiguity as well as more would. A committed matcher takes only one."""
    most = 1 if committed else 2
    return [route for route, count in Counter(routes).items() for _ in range(min(count, most))]


def _classes_looked_back_at(pattern: tree.Pattern) -> list[int]:
    """Split the alphabet so that a state, which reads one class, decides every test of what came before."""
    classes = [pattern.alphabet]
    for before in sorted({node.before for node in tree.walk(pattern.root) if isinstance(node, tree.Guard)}):
        classes = [half for kind in classes for half in (kind & before, kind & ~before) if half]
    return classes


def _first(node: tree.Node) -> int:
    """The characters of the first thing that `node` reads."""
    match node:
        case tree.Sequence():
            return next(filter(None, map(_first, node.parts)), 0)
        case tree.Choice():
            mask = 0
            for part in node.parts:
                mask |= _first(part)
            return mask
        case tree.Repeat() | tree.Atomic():
            return _first(node.body)
    return tree.consumed(node)
