"""Sequences and mappings, kept apart by position and by constant key for as long as those are known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domains.security.taint.taints import merge
from domains.security.taint.values import (
    EMPTY_MAPPING,
    EMPTY_SEQUENCE,
    KEYS,
    UNKNOWN,
    Key,
    Shape,
    Value,
    blurred,
    doubted,
    holding,
    join,
    join_all,
    tainted,
    unkeyed,
    with_field,
)

_WIDE = 8
_RESERVED = ("%", "^", "?")


def sequence(items: list[Value]) -> Value:
    return holding(EMPTY_SEQUENCE, dict(enumerate(items)), None, len(items)) if items else EMPTY_SEQUENCE


def sequence_of(element: Value) -> Value:
    """Any number of such elements."""
    return holding(EMPTY_SEQUENCE, None, element)


def mapping(fields: dict[str, Value]) -> Value:
    return holding(EMPTY_MAPPING, dict(fields.items()), None)


def items_of(value: Value) -> list[Value] | None:
    """Each element in order, if the length is known."""
    return (
        None if value.size is None else [value.field(index) or unkeyed(value) for index in range(value.size)]
    )


def named_fields(value: Value) -> Iterator[tuple[Key, Value]]:
    """The fields that the program itself can see."""
    for key, held in (value.fields or {}).items():
        if not (isinstance(key, str) and key.startswith(_RESERVED)):
            yield key, held


def any_value(owner: Value) -> Value:
    """What an unknown key or position may hold."""
    if not owner.fields:
        return unkeyed(owner)
    held = [value for _, value in named_fields(owner)]
    # Summaries drop fields that hold nothing of note, so a known size may be larger than the fields.
    is_complete = owner.size == len(held) and not owner.rest and not owner.taints
    return join_all(held if is_complete else [*held, unkeyed(owner)])


def at_any_key(owner: Value) -> Value:
    """As `any_value`. But code that picks from a wide record goes on to tell its fields apart."""
    if owner.shape is not Shape.MAPPING or len(owner.fields or ()) < _WIDE:
        return any_value(owner)
    return join(doubted(any_value(owner)), unkeyed(owner))


def any_key(owner: Value) -> Value:
    return tainted(merge(owner.taints, (owner.field(KEYS) or UNKNOWN).taints))


def any_element(owner: Value) -> Value:
    """What a loop over it yields."""
    return any_key(owner) if owner.shape is Shape.MAPPING else any_value(owner)


def at_key(owner: Value, key: Key) -> Value:
    if isinstance(key, int) and key < 0:
        if owner.size is None:
            return any_value(owner)
        key += owner.size
    return owner.field(key) or unkeyed(owner)


def stored(owner: Value, key: Value, value: Value, is_chosen: bool = False) -> Value:
    """`owner` after `owner[key] = value`. An unknown key is rarely a known one, unless it `is_chosen`."""
    known = key.key
    if known is not None and not (isinstance(known, int) and known < 0):
        return with_field(owner, known, value)
    over = value if is_chosen or owner.shape is Shape.SEQUENCE else doubted(value)
    fields = {name: join(held, over) for name, held in named_fields(owner)}
    fields = {**(owner.fields or {}), **fields}
    if key.taints and owner.shape is not Shape.SEQUENCE:
        # Among the many keys of a wide record, we lose track of what becomes of this one.
        added = blurred(key.taints) if len(fields) >= _WIDE and not is_chosen else key.taints
        fields[KEYS] = Value(merge(any_key(owner).taints, added))
    return holding(owner, fields, join(owner.rest, value) if owner.rest else value, owner.size)


def unordered(owner: Value, extra: Iterable[Value] = ()) -> Value:
    """The same elements and any `extra`, at positions that are no longer known."""
    held = [value for _, value in named_fields(owner)] + ([owner.rest] if owner.rest else []) + list(extra)
    return holding(owner, None, join_all(held) if held else None)


def appended(owner: Value, element: Value) -> Value:
    if owner.size is not None:
        return holding(owner, {**(owner.fields or {}), owner.size: element}, owner.rest, owner.size + 1)
    # The first element keeps its place, since it says which program a command line runs. A branch may
    # have left any later position unfilled, so the new element may land there.
    fields = {key: held if key == 0 else join(held, element) for key, held in (owner.fields or {}).items()}
    return holding(owner, fields, join(owner.rest, element) if owner.rest else element)


def extended(owner: Value, more: Value) -> Value:
    items = items_of(more)
    for element in items or ():
        owner = appended(owner, element)
    if items is None:
        owner = appended(replace(owner, size=None), any_element(more))
    return owner


def updated(owner: Value, other: Value) -> Value:
    """`owner` with every entry of `other` written over it."""
    if other.taints or other.rest:
        owner = stored(owner, any_key(other), unkeyed(other), is_chosen=bool(other.taints))
    fields = dict(named_fields(other))
    return holding(owner, {**(owner.fields or {}), **fields}, owner.rest) if fields else owner
