"""A function's summary, the context that it holds for, and its use at a call.

A context is what the arguments are, with each taint cut loose from its history. Callers that pass the same
types and the same kinds of taint share a summary, and join their own histories to it afterwards.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import msgspec

from contract.code import ir
from domains.security.taint.hits import Hit
from domains.security.taint.referents import Foreign, Referent
from domains.security.taint.taints import BUILT_HERE, OWN, Step, Taint
from domains.security.taint.values import (
    CHECKED,
    NO_CONSTANT,
    UNKNOWN,
    Key,
    Missing,
    Shape,
    Value,
    holding,
    map_taints,
)

_MOST_DEPTH = 4
_MOST_REFERENTS = 8


class Sketch(msgspec.Struct, frozen=True, gc=False):
    """The part of a value that goes into a context. A value with nothing of note has none."""

    taints: tuple[tuple[str, int, int], ...]
    referents: tuple[Referent, ...]
    constant: ir.Literal | Missing
    overridable: bool
    shape: Shape
    size: int | None
    fields: tuple[tuple[Key, Sketch | None], ...]
    rest: Sketch | None


Context: TypeAlias = tuple[Sketch | None, ...]


class Proof(NamedTuple):
    """The facets of one argument that are clean once the call has returned true or false, and those for
    which checking the result checks the argument."""

    if_true: int
    if_false: int
    viewed: int


class Summary(NamedTuple):
    """`changes` and `proofs` are by position among the parameters, followed by the captured variables."""

    result: Value
    hits: tuple[Hit, ...]
    changes: dict[int, Value]
    proofs: dict[int, Proof]
    returns: bool
    set_globals: dict[str, Value]


def context_of(values: list[Value]) -> tuple[Context, list[Taint]]:
    """The context for these arguments, and their taints in the order of its slots."""
    slots: list[Taint] = []
    # Constants decide what happens to a taint. With no taint about, all but flags would only
    # multiply the contexts.
    with_constants = any([value.taints or value.inner for value in values])
    return tuple([_sketch(value, 0, with_constants, slots) for value in values]), slots


def _sketch(value: Value, depth: int, with_constants: bool, slots: list[Taint]) -> Sketch | None:
    if value is UNKNOWN:
        return None
    taints = value.all_taints if depth == _MOST_DEPTH else value.taints
    slots += taints
    referents = value.referents
    if Foreign.OBJECT in referents or len(referents) > _MOST_REFERENTS:
        referents = tuple([other for other in referents[:_MOST_REFERENTS] if other is not Foreign.OBJECT])
    is_flag = depth == 0 and isinstance(value.constant, bool)
    constant = (
        value.constant if is_flag or (with_constants and depth < 3 and not value.computed) else NO_CONSTANT
    )
    fields: list[tuple[Key, Sketch | None]] = []
    rest = None
    if depth < _MOST_DEPTH and value.weight > 1:
        # A clean field matters only where the value round it would otherwise lend it a taint.
        lends_taint = bool(value.taints or (value.rest and value.rest.is_tainted))
        for key, held in (value.fields or {}).items():
            sketch = _sketch(held, depth + 1, with_constants, slots)
            if sketch or lends_taint or (isinstance(key, str) and key.startswith(CHECKED)):
                fields.append((key, sketch))
        rest = _sketch(value.rest, depth + 1, with_constants, slots) if value.rest else None
    if not (taints or referents or fields or rest) and constant is NO_CONSTANT:
        return None
    return Sketch(
        tuple([(taint.label, taint.live & ~BUILT_HERE, taint.guesses) for taint in taints]) if taints else (),
        referents,
        constant,
        value.overridable and constant is not NO_CONSTANT,
        value.shape,
        value.size,
        tuple(fields),
        rest,
    )


def values_of(context: Context) -> list[Value]:
    """Arguments that stand for all those with this context."""
    slots: list[Taint] = []
    return [_value(sketch, slots) for sketch in context]


def _value(sketch: Sketch | None, slots: list[Taint]) -> Value:
    if sketch is None:
        return UNKNOWN
    taints = tuple([Taint(*taint, slot, None) for slot, taint in enumerate(sketch.taints, len(slots))])
    slots += taints
    value = Value(
        taints, sketch.referents, sketch.constant, sketch.overridable, shape=sketch.shape, size=sketch.size
    )
    if not sketch.fields and not sketch.rest:
        return value
    fields = {key: _value(held, slots) for key, held in sketch.fields}
    return holding(value, fields, _value(sketch.rest, slots) if sketch.rest else None, sketch.size)


class CallSite(NamedTuple):
    """Joins the histories of a caller's taints to what a summary says became of them.

    `picks_sink` says that the caller hands over the dangerous operation itself.
    """

    slots: list[Taint]
    path: str
    at: ir.Span
    note: str
    picks_sink: bool

    def taint(self, inner: Taint) -> Taint:
        if inner.slot == OWN:
            return inner
        outer = self.slots[inner.slot]
        trace = Step(outer.trace, self.path, self.at, self.note, inner.trace) if inner.trace else outer.trace
        return Taint(inner.label, inner.live | outer.live & BUILT_HERE, inner.guesses, outer.slot, trace)

    def value(self, inner: Value) -> Value:
        return map_taints(inner, self.taint) if self.slots else inner

    def hit(self, inner: Hit) -> Hit:
        taint = inner.taint
        if taint is None or taint.slot == OWN:
            return inner
        outer = self.slots[taint.slot]
        trace = Step(outer.trace, self.path, self.at, self.note, taint.trace)
        joined = Taint(taint.label, taint.live | outer.live & BUILT_HERE, taint.guesses, outer.slot, trace)
        is_at_fault = self.picks_sink or outer.live & ~taint.live & BUILT_HERE
        caller = inner.caller or ((self.path, self.at) if is_at_fault else None)
        return Hit(inner.kind, inner.path, inner.at, joined, inner.entry, inner.provided, caller)
