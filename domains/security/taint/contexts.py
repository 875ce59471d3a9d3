"""The context of a call: what its arguments are, with each taint cut loose from its history.

Callers that pass the same types and the same kinds of taint share a summary.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from contract.code import ir
from domains.security.taint.kinds import Kinds
from domains.security.taint.referents import Foreign, Referent
from domains.security.taint.taints import BUILT_HERE, Taint, Taints, fused_alike
from domains.security.taint.values import (
    CHECKED,
    NO_CONSTANT,
    UNKNOWN,
    Key,
    Missing,
    Shape,
    Value,
    holding,
    without_fields,
)

_MOST_DEPTH = 4
_MOST_PARTS_IF_PLAIN = 5
_MOST_TAINTED_PARTS = 64
_MOST_GUESSES = 3
_MOST_REFERENTS = 8


class Sketch(msgspec.Struct, frozen=True, gc=False):
    """The part of a value that goes into a context. A value with nothing of note has none."""

    taints: tuple[tuple[str, int, int], ...]
    referents: tuple[Referent, ...]
    constant: ir.Literal | Missing
    overridable: bool
    shape: Shape
    size: int | None
    fields: _Fields
    rest: Sketch | None


_Fields: TypeAlias = tuple[tuple[Key, Sketch | None], ...]
Context: TypeAlias = tuple[Sketch | None, ...]


def context_of(
    values: list[Value], kinds: Kinds, ambient: Collection[Value] = ()
) -> tuple[Context, list[Taint]]:
    """The context for these arguments, and their taints in the order of its slots."""
    sketcher = _Sketcher(kinds)
    # Constants decide what happens to a taint. With no taint about, all but flags would only
    # multiply the contexts.
    with_constants = any(
        [kinds.is_reportable(taint) for value in values for taint in value.taints + value.inner]
    )
    sketches = [sketcher.sketch(_fitted(value), 0, with_constants) for value in values]
    return (*sketches, *[sketcher.sketch(value, 0, True, is_kept=True) for value in ambient]), sketcher.slots


def coarse_context_of(values: list[Value], kinds: Kinds) -> tuple[Context, list[Taint]]:
    """A context without fields or constants, of which a function has few."""
    sketcher = _Sketcher(kinds)
    return tuple([sketcher.sketch(_coarse(value, kinds), 0, False) for value in values]), sketcher.slots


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
    depth = _MOST_DEPTH
    while value.weight > _MOST_TAINTED_PARTS and _tainted_parts(value) > _MOST_TAINTED_PARTS:
        depth -= 1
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


class _Sketcher:
    """Gathers the taints of the values that it sketches, in the order of their slots."""

    def __init__(self, kinds: Kinds) -> None:
        self._is_reportable = kinds.is_reportable
        self.slots: list[Taint] = []

    def sketch(self, value: Value, depth: int, with_constants: bool, is_kept: bool = False) -> Sketch | None:
        """A value that `is_kept` by the models says something even in its harmless parts."""
        is_bare = value.weight == 1 and not (value.taints or value.referents)
        if is_bare and (value is UNKNOWN or (depth and not with_constants)):
            return None
        taints = without_fields(value) if depth == _MOST_DEPTH else value.taints
        if taints:
            taints = tuple(sorted(filter(self._is_reportable, taints), key=_kind_of))
            self.slots += taints
        referents = value.referents and _telling(value.referents, is_field=bool(depth) and not is_kept)
        is_flag = depth == 0 and isinstance(value.constant, bool)
        has_constant = is_flag or (with_constants and depth < _MOST_DEPTH - 1 and not value.computed)
        constant = value.constant if has_constant else NO_CONSTANT
        fields: _Fields = ()
        rest = None
        if depth < _MOST_DEPTH and value.weight > 1:
            fields = self._fields(value, depth, with_constants, is_kept)
            rest = self.sketch(value.rest or UNKNOWN, depth + 1, with_constants)
        is_list = with_constants and depth == 0 and value.shape is Shape.SEQUENCE
        if not (taints or referents or fields or rest or is_list) and constant is NO_CONSTANT:
            return None
        return Sketch(
            tuple(map(_kind_of, taints)),
            referents,
            constant,
            value.overridable and constant is not NO_CONSTANT,
            value.shape,
            value.size,
            fields,
            rest,
        )

    def _fields(self, value: Value, depth: int, with_constants: bool, is_kept: bool) -> _Fields:
        # A clean field matters only where the value round it would otherwise lend it a taint.
        lends_taint = bool(value.taints or (value.rest and value.rest.is_tainted))
        fields = []
        for key, held in (value.fields or {}).items():
            prefix = key[:1] if isinstance(key, str) else ""
            # What the models keep, such as the parts of a schema, nests as deep as it is written.
            keeps = prefix == "%" and not held.is_tainted
            sketch = self.sketch(
                held, depth if keeps and depth else depth + 1, with_constants, is_kept or keeps
            )
            if sketch or lends_taint or prefix == CHECKED or (is_kept and held.taints):
                fields.append((key, sketch))
        return tuple(fields)


def _kind_of(taint: Taint) -> tuple[str, int, int]:
    return taint.label, taint.live & ~BUILT_HERE, taint.guesses


def _telling(referents: tuple[Referent, ...], is_field: bool) -> tuple[Referent, ...]:
    if Foreign.OBJECT in referents or len(referents) > _MOST_REFERENTS:
        referents = tuple([other for other in referents[:_MOST_REFERENTS] if other is not Foreign.OBJECT])
    # That a field holds a number would only multiply the contexts.
    return () if is_field and len(referents) == 1 and getattr(referents[0], "scalar", False) else referents


def values_of(context: Context) -> list[Value]:
    """Arguments that stand for all those with this context."""
    slots: list[Taint] = []
    return [_value(sketch, slots) for sketch in context]


def _value(sketch: Sketch | None, slots: list[Taint]) -> Value:
    if sketch is None:
        return UNKNOWN
    taints: Taints = ()
    if sketch.taints:
        taints = tuple([Taint(*taint, slot, None) for slot, taint in enumerate(sketch.taints, len(slots))])
        slots += taints
    value = Value(
        taints, sketch.referents, sketch.constant, sketch.overridable, shape=sketch.shape, size=sketch.size
    )
    if not sketch.fields and not sketch.rest:
        return value
    fields = {key: _value(held, slots) for key, held in sketch.fields}
    return holding(value, fields, _value(sketch.rest, slots) if sketch.rest else None, sketch.size)
