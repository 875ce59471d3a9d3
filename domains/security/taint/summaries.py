"""A function's summary in one context, and how a caller joins its own taints' histories to it."""

from __future__ import annotations

from typing import NamedTuple

from contract.code import ir
from domains.security.taint.hits import Hit
from domains.security.taint.kinds import Kinds
from domains.security.taint.taints import BUILT_HERE, OWN, Step, Taint
from domains.security.taint.values import (
    Value,
    map_taints,
)


class Proof(NamedTuple):
    """The facets of one argument that are clean once the call has returned true or false, and those for
    which checking the result checks the argument. `fields` has the first two for fields of the argument."""

    if_true: int
    if_false: int
    viewed: int
    fields: tuple[tuple[str, int, int], ...] = ()


class Summary(NamedTuple):
    """`changes` and `proofs` are by position among the parameters, followed by the captured variables."""

    result: Value
    hits: tuple[Hit, ...]
    changes: dict[int, Value]
    proofs: dict[int, Proof]
    returns: bool
    set_globals: dict[str, Value]
    # The set of strains under which it is the same.
    holds_under: int
    cost: int


class CallSite(NamedTuple):
    """Joins the histories of a caller's taints to what a summary says became of them.

    `picked` has the kinds of the dangerous operations that the caller itself hands over.
    """

    slots: list[Taint]
    path: str
    at: ir.Span
    note: str
    picked: set[str]
    kinds: Kinds

    def taint(self, inner: Taint) -> Taint:
        if inner.slot == OWN:
            return inner
        outer = self.slots[inner.slot]
        trace = Step(outer.trace, self.path, self.at, self.note, inner.trace) if inner.trace else outer.trace
        return Taint(
            inner.label, inner.live & ~BUILT_HERE | outer.live & BUILT_HERE, inner.guesses, outer.slot, trace
        )

    def value(self, inner: Value) -> Value:
        return map_taints(inner, self.taint) if self.slots else inner

    def hit(self, inner: Hit) -> Hit:
        taint = inner.taint
        if taint is None or taint.slot == OWN:
            return inner
        outer = self.slots[taint.slot]
        trace = Step(outer.trace, self.path, self.at, self.note, taint.trace)
        joined = Taint(taint.label, taint.live | outer.live & BUILT_HERE, taint.guesses, outer.slot, trace)
        caller = inner.caller or ((self.path, self.at) if self._is_at_fault(inner, taint, outer) else None)
        return Hit(inner.kind, inner.path, inner.at, joined, inner.entry, caller, inner.depth + 1)

    def _is_at_fault(self, hit: Hit, inner: Taint, outer: Taint) -> bool:
        """Whether the callee merely wraps the sink, and it is this call that makes it dangerous."""
        if not self.at or hit.depth > 1:
            return False
        if hit.kind in self.picked:
            return True
        if inner.label != "input" or hit.kind not in self.kinds.wrapped:
            return False
        is_built_by_caller = outer.live & ~inner.live & BUILT_HERE
        return bool(is_built_by_caller or self.kinds.wrapped[hit.kind] == "passes")
