"""What is left of untrusted data once a schema that was built in code has accepted it.

The models describe a schema as a library's type that `keeps` its parts: `%shape` for an object's fields,
`%item` for the elements of a list or record, `%pattern` for a regular expression, and `%test` for a function.
"""

from __future__ import annotations

from contract.code import ir
from domains.security.taint import callbacks, containers
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import Foreign
from domains.security.taint.schema import Flow
from domains.security.taint.values import EMPTY_MAPPING, UNKNOWN, Shape, Value, doubted, holding, with_field


def validate(frame: Frame, _flow: Flow, _call: Invocation, schema: Value | None, data: Value | None) -> Value:
    return accepted(frame, schema or UNKNOWN, data or UNKNOWN)


def check(frame: Frame, _flow: Flow, call: Invocation, schema: Value | None, data: Value | None) -> Value:
    """A check that reports its failure, in code that goes on to take up the accepted data.

    Such code hands the raw data on only beside the error, so the fields that were checked count as clean,
    and the others as doubtful.
    """
    result = accepted(frame, schema or UNKNOWN, data or UNKNOWN)
    given = call.places.get(0)
    for place in (given.then, given.otherwise) if isinstance(given, ir.Conditional) else (given,):
        if isinstance(place, ir.Name):
            raw = frame.lookup(place.name)
            frame.revise(place.name, _with_accepted_fields(raw, accepted(frame, schema or UNKNOWN, raw)))
    return result


def _with_accepted_fields(raw: Value, checked: Value) -> Value:
    if not checked.fields:
        return raw
    others = doubted(raw)
    return holding(others, checked.fields, others.rest)


def scalar_field(_frame: Frame, _flow: Flow, _call: Invocation, chain: Value, scalar: Value) -> Value:
    """A chain of checks on the field `%name`, once one of them has made it a number or the like."""
    name = (chain.field("%name") or UNKNOWN).text
    return with_field(chain, "%shape", containers.mapping({name: scalar})) if name else chain


def intersect(frame: Frame, flow: Flow, call: Invocation, schema: Value | None, other: Value | None) -> Value:
    return extend(frame, flow, call, schema or UNKNOWN, (other or UNKNOWN).field("%shape"))


def extend(_frame: Frame, _flow: Flow, _call: Invocation, schema: Value, more: Value | None) -> Value:
    return with_field(
        schema, "%shape", containers.updated(schema.field("%shape") or EMPTY_MAPPING, more or UNKNOWN)
    )


def accepted(frame: Frame, schema: Value, data: Value) -> Value:
    if not data.is_tainted:
        return data
    kinds = Value(referents=tuple(other for other in schema.referents if isinstance(other, Api)))
    if not kinds.referents:
        return data
    if item := schema.field("%item"):
        items = containers.sequence_of(accepted(frame, item, containers.any_value(data)))
        # In a union, what one member takes as a list is not what the code expects of another.
        return doubted(items) if len(kinds.referents) > 1 else items
    if shape := schema.field("%shape"):
        fields = {
            key: accepted(frame, part, containers.at_key(data, key))
            for key, part in containers.named_fields(shape)
        }
        # A field that is not listed is dropped, but the list or a second schema may be out of sight.
        is_whole = shape.shape is Shape.MAPPING and not shape.rest and not _has_unseen_part(schema)
        unlisted = frame.kinds.cleaned(Value(data.taints), frame.kinds.mask(["structure", "prototype"]))
        others = () if is_whole else frame.kinds.guessed(unlisted.taints)
        return holding(EMPTY_MAPPING, fields, Value(others) if others else None)
    enforced = frame.engine.classes.enforced_by(holding(kinds, schema.fields, None), frame)
    data = frame.kinds.cleaned(data, enforced, frame.kinds.masks["plain-text"] if enforced else 0)
    if data.is_tainted and (test := schema.field("%test")):
        # A test whose effect we cannot tell was still written to narrow the value.
        left = callbacks.passing(frame, data, test, 0)
        return doubted(left)
    return data


def _has_unseen_part(schema: Value) -> bool:
    return any(isinstance(referent, Foreign) for referent in schema.referents)
