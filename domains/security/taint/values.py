"""What the analysis knows about a value at one point in the code, and how such knowledge combines."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from typing import Final, NamedTuple, TypeAlias

import msgspec
from msgspec.structs import replace

from contract.code import ir
from domains.security.taint.referents import Foreign, Referent
from domains.security.taint.taints import Taint, Taints, merge

Key: TypeAlias = str | int
# A variable, a stamp that changes when it is rebound, and the keys that lead from it to a value.
Access: TypeAlias = tuple[Key, ...]

# Stands for the unknown parts of a text.
HOLE: Final = "\0"
# Fields that the engine keeps beside the program's own.
KEYS: Final = "%keys"
RECEIVER: Final = "^"
CAPTURED: Final = "^"
CHECKED: Final = "?"

MOST_FIELDS: Final = 64
MOST_TEXTS: Final = 4
_MOST_REFERENTS: Final = 128
_MOST_WEIGHT: Final = 300
_GUESSES_IF_LOST: Final = 2
_GUESSES_IF_BY_CHANCE: Final = 3


class Missing(enum.Enum):
    CONSTANT = enum.auto()


NO_CONSTANT: Final = Missing.CONSTANT


class Shape(enum.StrEnum):
    UNKNOWN = "unknown"
    SEQUENCE = "sequence"
    MAPPING = "mapping"


class Fact(NamedTuple):
    """What a check proves about the value at `access`: the facets that it cleans and the marks it sets."""

    access: Access
    cleans: int
    marks: int = 0


Facts: TypeAlias = tuple[Fact, ...]


class Value(msgspec.Struct, frozen=True, eq=False, gc=False):
    """Values are immutable: a write to a field makes a new value for the variable that holds it."""

    taints: Taints = ()
    referents: tuple[Referent, ...] = ()
    constant: ir.Literal | Missing = NO_CONSTANT
    # A constant that code out of sight may have changed. It fills in texts but decides no branch.
    overridable: bool = False
    # A constant that was worked out, not written. It stays out of summaries' keys, so those are finite.
    computed: bool = False
    # The forms that a text may have, where it is not one constant.
    texts: tuple[str, ...] = ()
    shape: Shape = Shape.UNKNOWN
    fields: dict[Key, Value] | None = None
    # What is stored under keys that are not known.
    rest: Value | None = None
    size: int | None = None
    # The taints of `fields` and `rest` at any depth, and the number of values there.
    inner: Taints = ()
    weight: int = 1
    # The values that are checked, for the given facets, when this one is.
    views: Facts = ()
    if_true: Facts = ()
    if_false: Facts = ()

    @property
    def is_tainted(self) -> bool:
        return bool(self.taints or self.inner)

    @property
    def all_taints(self) -> Taints:
        return merge(self.taints, self.inner) if self.inner else self.taints

    @property
    def forms(self) -> tuple[str, ...]:
        """What it may look like as text."""
        return self.texts or ((HOLE,) if self.constant is NO_CONSTANT else (str(self.constant),))

    @property
    def text(self) -> str | None:
        return self.constant if isinstance(self.constant, str) else None

    @property
    def key(self) -> Key | None:
        return self.constant if isinstance(self.constant, str | int) else None

    @property
    def truth(self) -> bool | None:
        return None if self.constant is NO_CONSTANT or self.overridable else bool(self.constant)

    def field(self, key: Key) -> Value | None:
        return self.fields.get(key) if self.fields else None


UNKNOWN: Final = Value()
NOTHING: Final = Value(constant=None)
FOREIGN_CODE: Final = Value(referents=(Foreign.CODE,))
FOREIGN_OBJECT: Final = Value(referents=(Foreign.OBJECT,))
EMPTY_SEQUENCE: Final = Value(shape=Shape.SEQUENCE, size=0)
EMPTY_MAPPING: Final = Value(shape=Shape.MAPPING)


def tainted(taints: Taints) -> Value:
    return Value(taints) if taints else UNKNOWN


def computed(constant: ir.Literal, operands: Iterable[Value]) -> Value:
    return Value(constant=constant, computed=True, overridable=any(value.overridable for value in operands))


def loosened(value: Value) -> Value:
    """The value as read from a place that other code can write."""
    if value.constant is NO_CONSTANT or (value.overridable and not value.computed):
        return value
    return replace(value, overridable=True)


def holding(
    base: Value, fields: dict[Key, Value] | None, rest: Value | None, size: int | None = None
) -> Value:
    """`base` with new contents, cut down if they have grown too large."""
    if fields and len(fields) > MOST_FIELDS:
        entries = list(fields.items())
        overflow = [value for _, value in entries[MOST_FIELDS:]]
        fields, rest, size = dict(entries[:MOST_FIELDS]), join_all([*overflow, rest or UNKNOWN]), None
    inner, weight = (rest.all_taints, 1 + rest.weight) if rest else ((), 1)
    for value in fields.values() if fields else ():
        weight += value.weight
        if value.taints or value.inner:
            inner = merge(inner, value.all_taints)
    if weight > _MOST_WEIGHT:
        flat = {key: _flattened(value) for key, value in fields.items()} if fields else None
        return holding(base, flat, rest and _flattened(rest), size)
    return replace(base, fields=fields or None, rest=rest, size=size, inner=inner, weight=weight)


def _flattened(value: Value) -> Value:
    return value if value.weight == 1 else Value(without_fields(value), value.referents, shape=value.shape)


def with_field(owner: Value, key: Key, value: Value) -> Value:
    fields = {**owner.fields, key: value} if owner.fields else {key: value}
    fields.pop(f"{CHECKED}{key}", None)
    return holding(owner, fields, owner.rest, owner.size)


def map_taints(value: Value, change: Callable[[Taint], Taint | None]) -> Value:
    """Change or drop every taint, at any depth."""
    if value.taints:
        changed = tuple([new for taint in value.taints if (new := change(taint))])
        value = replace(value, taints=changed if len(changed) < 2 else merge(changed[:1], changed[1:]))
    if not value.inner:
        return value
    fields = {key: map_taints(held, change) for key, held in value.fields.items()} if value.fields else None
    return holding(value, fields, value.rest and map_taints(value.rest, change), value.size)


def doubted(value: Value, guesses: int = _GUESSES_IF_BY_CHANCE) -> Value:
    """A value that can be where it is only by chance. Only a rule with a low threshold still hears of it."""
    return map_taints(value, lambda taint: None if taint.guesses > 1 else taint.guessed(guesses))


def blurred(taints: Taints) -> Taints:
    """Taints whose way the analysis has lost to one of its bounds. They are reported, but never as shown."""
    return doubted(Value(taints), _GUESSES_IF_LOST).taints


def without_fields(value: Value) -> Taints:
    """Its taints once its fields are forgotten. That a taint of one of them is in any other is a guess."""
    return merge(value.taints, blurred(value.inner)) if value.inner else value.taints


def unkeyed(owner: Value) -> Value:
    """What a key that has no field of its own may hold."""
    return (
        join(owner.rest, Value(owner.taints))
        if owner.rest and owner.taints
        else owner.rest or tainted(owner.taints)
    )


def join(left: Value, right: Value) -> Value:
    """A value that may be either. Returns `left` itself if `right` adds nothing."""
    if left is right:
        return left
    taints = merge(left.taints, right.taints) if right.taints else left.taints
    referents = left.referents
    if right.referents and right.referents != referents:
        new = [referent for referent in right.referents if referent not in referents]
        referents = (
            (*referents, *new)[:_MOST_REFERENTS] if new and len(referents) < _MOST_REFERENTS else referents
        )
    is_same = left.constant is right.constant or (
        left.constant == right.constant and type(left.constant) is type(right.constant)
    )
    constant = left.constant if is_same else NO_CONSTANT
    overridable = constant is not NO_CONSTANT and (left.overridable or right.overridable)
    texts = () if constant is not NO_CONSTANT else _joined_texts(left, right)
    # None, as the start of a variable that is filled later, says nothing about its shape.
    shape = left.shape if left.shape is right.shape or right.constant is None else Shape.UNKNOWN
    if left.constant is None:
        shape = right.shape
    size = left.size if left.size == right.size else None
    fields, rest = left.fields, left.rest
    if right.rest:
        rest = join(rest, right.rest) if rest else right.rest
    if size is None and 0 in (left.size, right.size) and (fields or right.fields):
        # One side is empty, so whatever is appended next may come first: no position is known.
        fields, rest = None, join_all([*([rest] if rest else []), *(fields or right.fields or {}).values()])
    elif fields or right.fields:
        fields = _joined_fields(left, right)
    views = left.views and common_facts(left.views, right.views)
    if_true, if_false = _facts_of_either(left, right, True), _facts_of_either(left, right, False)
    if (
        taints is left.taints
        and referents is left.referents
        and constant is left.constant
        and fields is left.fields
        and rest is left.rest
        and (overridable, texts, shape, size) == (left.overridable, left.texts, left.shape, left.size)
        and (views, if_true, if_false) == (left.views, left.if_true, left.if_false)
    ):
        return left
    value = Value(
        taints,
        referents,
        constant,
        overridable,
        left.computed or right.computed,
        texts,
        shape,
        size=size,
        views=views,
        if_true=if_true,
        if_false=if_false,
    )
    return holding(value, fields, rest, size) if fields or rest else value


def join_all(values: Iterable[Value]) -> Value:
    result: Value | None = None
    for value in values:
        result = value if result is None else join(result, value)
    return result or UNKNOWN


def common_facts(left: Facts, right: Facts) -> Facts:
    """What holds if either set of facts does."""
    if left == right:
        return left
    ours, theirs = _by_access(left), _by_access(right)
    return tuple(
        Fact(access, cleans & theirs[access][0], marks & theirs[access][1])
        for access, (cleans, marks) in ours.items()
        if access in theirs
    )


def _by_access(facts: Facts) -> dict[Access, tuple[int, int]]:
    table: dict[Access, tuple[int, int]] = {}
    for access, cleans, marks in facts:
        known = table.get(access, (0, 0))
        table[access] = known[0] | cleans, known[1] | marks
    return table


def _facts_of_either(left: Value, right: Value, outcome: bool) -> Facts:
    ours, theirs = (left.if_true, right.if_true) if outcome else (left.if_false, right.if_false)
    if not ours and not theirs:
        return ()
    # A side that cannot have this outcome does not weaken what the outcome proves.
    if left.truth is (not outcome):
        return theirs
    return ours if right.truth is (not outcome) else common_facts(ours, theirs)


def _joined_texts(left: Value, right: Value) -> tuple[str, ...]:
    if not (left.texts or right.texts or isinstance(left.constant, str) or isinstance(right.constant, str)):
        return ()
    forms = tuple(
        dict.fromkeys([form for side in (left, right) if side.constant is not None for form in side.forms])
    )
    return (
        forms
        if len(forms) <= MOST_TEXTS
        else (*[form for form in forms if form != HOLE][: MOST_TEXTS - 1], HOLE)
    )


def _joined_fields(left: Value, right: Value) -> dict[Key, Value] | None:
    ours, theirs = left.fields or {}, right.fields or {}
    fields = {}
    for key, value in ours.items():
        if key in theirs:
            fields[key] = join(value, theirs[key])
        elif not _is_checked(key):
            fields[key] = join(value, unkeyed(right)) if right.taints or right.rest else value
    for key, value in theirs.items():
        if key not in ours and not _is_checked(key):
            fields[key] = join(value, unkeyed(left)) if left.taints or left.rest else value
    return left.fields if fields == ours else fields


def _is_checked(key: Key) -> bool:
    return isinstance(key, str) and key.startswith(CHECKED)
