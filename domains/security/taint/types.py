"""Read declared types as the values that they describe."""

from __future__ import annotations

from msgspec.structs import replace

from domains.security.taint.referents import ClassRef, Foreign, Instance, Referent
from domains.security.taint.values import UNKNOWN, Value, holding


def instances_of(types: Value) -> Value:
    """A value of these types. A collection of types describes a collection of such values."""
    referents: list[Referent] = []
    for referent in types.referents:
        if isinstance(referent, ClassRef):
            referents.append(Instance(referent))
        else:
            referents.append(Foreign.OBJECT if referent is Foreign.CODE else referent)
    if types.weight == 1:
        return Value(referents=tuple(referents)) if referents else UNKNOWN
    fields = {
        key: held if str(key).startswith("%") else instances_of(held)
        for key, held in (types.fields or {}).items()
    }
    rest = types.rest and instances_of(types.rest)
    if types.size == 1:
        fields, rest = {}, fields.get(0)
    return holding(Value(referents=tuple(referents), shape=types.shape), fields, rest)


def typed(value: Value, declared: Value) -> Value:
    """The value, with its declared type wherever nothing better is known."""
    if (
        declared is UNKNOWN
        or value.weight > 1
        or any(referent is not Foreign.OBJECT for referent in value.referents)
    ):
        return value
    if value.taints:
        return replace(value, referents=declared.referents)
    return declared if value is UNKNOWN or value.referents else value
