"""A function's summary, the context that it holds for, and its use at a call.

A context is what the arguments are, with each taint cut loose from its history. Callers that pass the same
types and the same kinds of taint share a summary, and join their own histories to it afterwards.
"""

from __future__ import annotations

import operator
from collections.abc import Collection
from typing import NamedTuple, TypeAlias

import msgspec
from msgspec.structs import replace

from contract.code import ir
from domains.security.taint.hits import Hit
from domains.security.taint.kinds import Kinds
from domains.security.taint.referents import Foreign, Referent
from domains.security.taint.taints import BUILT_HERE, OWN, Step, Taint, fused_alike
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
    without_fields,
)

_MOST_DEPTH = 4
_MOST_PARTS_IF_PLAIN = 5
_MOST_TAINTED_PARTS = 64
_MOST_GUESSES = 3
_MOST_REFERENTS = 8
_KIND_OF_TAINT = operator.attrgetter("label", "live", "guesses")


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
    # The set of strains under which it is the same.
    holds_under: int
    cost: int


def context_of(values: list[Value], ambient: Collection[Value] = ()) -> tuple[Context, list[Taint]]:
    """The context for these arguments, and their taints in the order of its slots."""
    slots: list[Taint] = []
    # Constants decide what happens to a taint. With no taint about, all but flags would only
    # multiply the contexts.
    with_constants = any([value.taints or value.inner for value in values])
    sketches = [_sketch(_fitted(value), 0, with_constants, slots) for value in values]
    return (*sketches, *[_sketch(value, 0, True, slots) for value in ambient]), slots


def coarse_context_of(values: list[Value], kinds: Kinds) -> tuple[Context, list[Taint]]:
    """A context without fields or constants, of which a function has few."""
    slots: list[Taint] = []
    return tuple([_sketch(_coarse(value, kinds), 0, False, slots) for value in values]), slots


def is_plain(context: Context, slots: list[Taint]) -> bool:
    """Whether it has few taints and few parts."""
    return len(slots) <= _MOST_PARTS_IF_PLAIN - sum([_parts(sketch) for sketch in context if sketch])


def _parts(sketch: Sketch) -> int:
    if not sketch.fields and not sketch.rest:
        return 0
    return sum([1 + _parts(part) for part in (*[held for _, held in sketch.fields], sketch.rest) if part])


def _coarse(value: Value, kinds: Kinds) -> Value:
    if isinstance(value.constant, bool):
        return value
    taints = fused_alike(kinds.guessed(_pruned(value, 0).taints))
    return Value(tuple([taint for taint in taints if taint.guesses <= _MOST_GUESSES]), value.referents)


def _fitted(value: Value) -> Value:
    """The value with as many levels of fields as leave it few enough tainted parts to tell apart."""
    for depth in range(_MOST_DEPTH - 1, -1, -1):
        if value.weight <= _MOST_TAINTED_PARTS or _tainted_parts(value) <= _MOST_TAINTED_PARTS:
            break
        value = _pruned(value, depth)
    return value


def _tainted_parts(value: Value) -> int:
    if not value.inner:
        return bool(value.taints)
    held = [*(value.fields or {}).values(), value.rest or UNKNOWN]
    return bool(value.taints) + sum([_tainted_parts(part) for part in held if part.taints or part.inner])


def _pruned(value: Value, depth: int) -> Value:
    """Below `depth`, fields are forgotten."""
    if value.weight == 1:
        return value
    if depth == 0:
        return holding(replace(value, taints=without_fields(value)), None, None)
    fields = {key: _pruned(held, depth - 1) for key, held in (value.fields or {}).items()}
    return holding(value, fields, value.rest and _pruned(value.rest, depth - 1), value.size)


def _sketch(
    value: Value, depth: int, with_constants: bool, slots: list[Taint], is_kept: bool = False
) -> Sketch | None:
    if value is UNKNOWN:
        return None
    taints = without_fields(value) if depth == _MOST_DEPTH else value.taints
    if len(taints) > 1:
        taints = tuple(sorted(taints, key=_KIND_OF_TAINT))
    slots += taints
    referents = value.referents
    if Foreign.OBJECT in referents or len(referents) > _MOST_REFERENTS:
        referents = tuple([other for other in referents[:_MOST_REFERENTS] if other is not Foreign.OBJECT])
    if depth and not is_kept and len(referents) == 1 and getattr(referents[0], "scalar", False):
        # That a field holds a number would only multiply the contexts.
        referents = ()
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
            # What the models keep, such as the parts of a schema, nests as deep as it is written.
            keeps = isinstance(key, str) and key[:1] == "%" and not held.is_tainted
            sketch = _sketch(
                held, depth if keeps and depth else depth + 1, with_constants, slots, is_kept or keeps
            )
            if sketch or lends_taint or (isinstance(key, str) and key.startswith(CHECKED)):
                fields.append((key, sketch))
        rest = _sketch(value.rest, depth + 1, with_constants, slots) if value.rest else None
    is_list = with_constants and depth == 0 and value.shape is Shape.SEQUENCE
    if not (taints or referents or fields or rest or is_list) and constant is NO_CONSTANT:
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
