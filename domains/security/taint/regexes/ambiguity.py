"""Decide how badly a pattern backtracks, from the ambiguity of its automaton.

Time is exponential if a state has two different cycles that read the same text. It is polynomial if one
text takes a state to itself, to a second state, and that second state to itself.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Literal, TypeAlias, TypeVar

from domains.security.taint.regexes import tree
from domains.security.taint.regexes.automaton import ACCEPT, INITIAL, Automaton, Budget, Edge, OverBudgetError
from domains.security.taint.regexes.parsing import parse

_MOST_STEPS = 400_000

_Vertex = TypeVar("_Vertex", bound=Hashable)
_Graph: TypeAlias = dict[int, list[Edge]]


@functools.lru_cache(maxsize=1024)
def backtracks_badly(
    pattern: str, anchored_start: bool, anchored_end: bool = False
) -> Literal["exponential", "polynomial", "latent"] | None:
    """How the worst subject's time grows with its length, or None if it is linear or cannot be told.

    A search tries every start, so `\\s+$` is polynomial unless `anchored_start`. A "latent" pattern is
    exponentially ambiguous but harmless as it stands, because the match cannot fail after that part.
    """
    parsed = parse(pattern)
    if parsed is None:
        return None
    budget = Budget(_MOST_STEPS)
    try:
        looped = Automaton(parsed, anchored_start, anchored_end, loop_long_counts=True, budget=budget)
        if _is_exponential(_failing(looped, parsed.alphabet, budget), budget):
            return "exponential"
        main = {state: edges for state, edges in _reachable(looped).items() if state not in looped.probes}
        if _is_exponential(main, budget):
            return "latent"
        bounded = Automaton(parsed, anchored_start, anchored_end, loop_long_counts=False, budget=budget)
        return "polynomial" if _is_polynomial(_failing(bounded, parsed.alphabet, budget), budget) else None
    except OverBudgetError:
        return None


def _reachable(automaton: Automaton) -> _Graph:
    states = _explore(INITIAL, lambda state: (edge.target for edge in automaton.edges[state]))
    return {state: automaton.edges[state] for state in states}


def _failing(automaton: Automaton, alphabet: int, budget: Budget) -> _Graph:
    """The automaton without the steps at which the match is sure to succeed, which are never undone."""
    graph = _reachable(automaton)
    winners = {ACCEPT, *graph}

    def winning_characters(state: int) -> int:
        budget.spend(1 + len(graph[state]))
        mask = 0
        for edge in graph[state]:
            if edge.certain and edge.target in winners:
                mask |= edge.mask
        return mask

    everything = alphabet | tree.END
    while losers := {state for state in winners - {ACCEPT} if winning_characters(state) != everything}:
        winners -= losers
    failing: _Graph = {}
    for state, edges in graph.items():
        losing = ~winning_characters(state)
        failing[state] = [edge._replace(mask=edge.mask & losing) for edge in edges if edge.mask & losing]
    return failing


def _is_exponential(graph: _Graph, budget: Budget) -> bool:
    return any(_has_two_cycles(loop, budget) for loop in _loops(graph))


def _has_two_cycles(loop: _Graph, budget: Budget) -> bool:
    """Whether two walks that read the same text can part and meet again."""

    def steps(pair: tuple[int, int]) -> Iterator[tuple[Edge, Edge]]:
        budget.spend(len(loop[pair[0]]) * len(loop[pair[1]]))
        return ((one, other) for one in loop[pair[0]] for other in loop[pair[1]] if one.mask & other.mask)

    # Every state of a loop leads to every other, so walks that meet anywhere can go on to close a cycle.
    start = next(iter(loop))
    for pair in _explore((start, start), lambda pair: ((a.target, b.target) for a, b in steps(pair))):
        if any(one.target == other.target and one is not other for one, other in steps(pair)):
            return True
    return False


def _is_polynomial(graph: _Graph, budget: Budget) -> bool:
    loops = _loops(graph)
    for first in loops:
        later = set(_explore(next(iter(first)), lambda state: (edge.target for edge in graph[state])))
        budget.spend(len(later) + len(loops))
        for second in loops:
            if second is not first and next(iter(second)) in later and _overlap(first, second, graph, budget):
                return True
    return False


def _overlap(first: _Graph, second: _Graph, graph: _Graph, budget: Budget) -> bool:
    """Whether one text goes round both loops and also leads from the first to the second."""

    def steps(triple: tuple[int, int, int]) -> Iterator[tuple[int, int, int]]:
        budget.spend(1 + len(first[triple[0]]) * len(second[triple[2]]))
        for staying in first[triple[0]]:
            for arrived in second[triple[2]]:
                if mask := staying.mask & arrived.mask:
                    budget.spend(len(graph[triple[1]]))
                    for crossing in graph[triple[1]]:
                        if mask & crossing.mask:
                            yield staying.target, crossing.target, arrived.target

    return any((p, q, q) in _explore((p, p, q), steps) for p in first for q in second)


def _loops(graph: _Graph) -> list[_Graph]:
    """The strongly connected components that have a cycle, each with only its own edges."""
    sources: dict[int, list[int]] = {state: [] for state in graph}
    for state, edges in graph.items():
        for edge in edges:
            if edge.target in graph:
                sources[edge.target].append(state)
    unplaced = set(graph)
    loops = []
    for root in reversed(_in_finishing_order(graph)):
        if root in unplaced:
            members = set(_explore(root, lambda state: filter(unplaced.__contains__, sources[state])))
            unplaced.difference_update(members)
            loop = {state: [e for e in graph[state] if e.target in members] for state in sorted(members)}
            if loop[root]:
                loops.append(loop)
    return loops


def _in_finishing_order(graph: _Graph) -> list[int]:
    """The states as a depth-first search leaves them."""
    finished, seen = [], set()
    pending = [(state, False) for state in graph]
    while pending:
        state, leaving = pending.pop()
        if leaving:
            finished.append(state)
        elif state in graph and state not in seen:
            seen.add(state)
            pending += [(state, True), *((edge.target, False) for edge in graph[state])]
    return finished


def _explore(start: _Vertex, successors: Callable[[_Vertex], Iterable[_Vertex]]) -> Iterator[_Vertex]:
    seen, pending = {start}, [start]
    while pending:
        yield (vertex := pending.pop())
        for successor in successors(vertex):
            if successor not in seen:
                seen.add(successor)
                pending.append(successor)
