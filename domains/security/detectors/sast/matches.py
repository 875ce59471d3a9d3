"""Turn the engine's hits into matches of rules, each with its trace."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from contract.code import ir
from contract.code.places import Places
from contract.finding import Place, Reachability, Step
from contract.outcome import Match
from contract.scan.cache import content_digest
from contract.target import SourceFile
from domains.security.detectors.sast.patterns import Query
from domains.security.purpose import Purpose, purpose_of
from domains.security.taint.hits import Hit
from domains.security.taint.kinds import GUESS_FACTOR
from domains.security.taint.taints import steps

# A path with more guesses than this is too unsure to count as shown.
_MOST_GUESSES_IF_REACHABLE = 1
_STEPS_AT_EACH_END = 20


class Site(NamedTuple):
    place: Place
    symbol: str
    tokens: str


class Evidence(NamedTuple):
    """A hit in terms of lines and columns, free of the worker that found it."""

    kind: str
    sink: Site
    label: str | None = None
    guesses: int = 0
    source: Site | None = None
    trace: tuple[Step, ...] = ()
    entry: Step | None = None
    caller: Site | None = None

    @property
    def place(self) -> Place:
        return self.sink.place


def evidence_of(hit: Hit, places: Places) -> Evidence:
    sink = _site(places, hit.path, hit.at)
    if hit.taint is None:
        return Evidence(hit.kind, sink)
    taken = [step for step in steps(hit.taint.trace) if step.at]
    if len(taken) > 2 * _STEPS_AT_EACH_END:
        taken = taken[:_STEPS_AT_EACH_END] + taken[-_STEPS_AT_EACH_END:]
    trace = [Step(places.first_line(step.path, step.at), step.note) for step in taken]
    # The first step on a line says the most: the source, or the call that the value went into.
    by_line = itertools.groupby(trace, lambda step: (step.place.path, step.place.line))
    return Evidence(
        hit.kind,
        sink,
        hit.taint.label,
        hit.taint.guesses,
        _site(places, taken[0].path, taken[0].at) if taken else sink,
        tuple(next(same_line) for _, same_line in by_line),
        Step(places.first_line(hit.entry.path, hit.entry.at), hit.entry.note) if hit.entry else None,
        _site(places, *hit.caller) if hit.caller else None,
    )


def _site(places: Places, path: str, at: ir.Span) -> Site:
    return Site(
        places.place(path, at),
        places.symbol(path, at),
        content_digest("\0".join(places.tokens(path, at)).encode()),
    )


def matches_of(
    evidence: list[Evidence], queries: list[Query], served: set[str], files: Mapping[str, SourceFile]
) -> Iterator[Match]:
    callers: dict[Place, set[Site | None]] = collections.defaultdict(set)
    for found in evidence:
        callers[found.place].add(found.caller)
    for query in queries:
        wanted = [found for found in evidence if _is_wanted(query, found, files)]
        # One edit mends a line, however many times the flaw is on it.
        best: dict[tuple[str, int], Match] = {}
        scopes: dict[tuple[str, int], object] = {}
        for found in wanted:
            match = _match(query, found, served, is_shared=len(callers[found.place]) > 1)
            line = match.place.path, match.place.line
            if line not in best or _rank(match) < _rank(best[line]):
                best[line], scopes[line] = match, _scope(query, found, match)
        first: dict[object, Match] = {}
        for line, match in sorted(best.items(), key=lambda item: (*_rank(item[1])[:3], item[0])):
            first.setdefault(scopes[line], match)
        for match in first.values():
            # A value that has been through one sink is the same flaw when it comes to the next.
            passed = {
                (step.place.path, step.place.line)
                for step in match.trace[1:]
                if step.note.startswith("returned")
            }
            if not (passed - {(match.place.path, match.place.line)}) & best.keys():
                yield match


def _is_wanted(query: Query, found: Evidence, files: Mapping[str, SourceFile]) -> bool:
    if not query.wants(found.kind, found.label):
        return False
    # Another project's code matters only as far as ours hands it something.
    if files[(found.source or found.sink).place.path].role == "vendored" and not found.entry:
        return False
    return query.pattern.in_examples or purpose_of(files[found.place.path]) != Purpose.ILLUSTRATION


def _scope(query: Query, found: Evidence, match: Match) -> object:
    """Matches with the same scope are one flaw."""
    if query.pattern.once_per == "line" or found.source is None:
        return match.place
    function = match.place.path, match.symbol
    return found.source.place, function if query.pattern.once_per == "function" else None


def _match(query: Query, found: Evidence, served: set[str], is_shared: bool) -> Match:
    """Each misuse of a wrapper that several callers share needs a fix of its own, so each is a finding."""
    at_source = query.pattern.report_at == "source"
    site = (found.source if at_source else found.caller if is_shared else None) or found.sink
    trace: tuple[Step, ...] = ()
    if found.label:
        ending = Step(found.place, "used as a secret" if at_source else "reaches the dangerous operation")
        trace = (*([found.entry] if found.entry else []), *found.trace, ending)
    if found.entry and found.guesses <= _MOST_GUESSES_IF_REACHABLE:
        reachability = Reachability.REACHABLE
    elif found.entry or found.label in ("input", "parameter") or site.place.path in served:
        reachability = Reachability.INFERRED
    else:
        reachability = Reachability.UNKNOWN
    confidence = GUESS_FACTOR**found.guesses
    return Match(query.rule.id, *site, trace=trace, reachability=reachability, confidence=confidence)


def _rank(match: Match) -> tuple[object, ...]:
    return (
        -match.reachability.rank,
        not match.trace,
        -match.confidence,
        len(match.trace),
        match.place,
        match.trace,
    )
