"""Texts that are built up in place: string builders, and buffers of a fixed size."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import text
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.schema import Flow
from domains.security.taint.values import NO_CONSTANT, UNKNOWN, Value

_SIZE = "%size"


def new_text(frame: Frame, _flow: Flow, _call: Invocation, start: Value | None) -> Value:
    """A number is the room to set aside, and no part of the text."""
    if start is None or isinstance(start.constant, int):
        return Value(texts=("",))
    return Value(frame.content(start), texts=start.forms)


def append_text(
    frame: Frame, flow: Flow, call: Invocation, builder: Value | None, *parts: Value | None
) -> Value:
    builder = builder or UNKNOWN
    is_new = builder.referents and not builder.texts and not builder.is_tainted
    whole = text.concatenate(frame, [*([] if is_new else [builder]), *filter(None, parts)])
    grown = replace(builder, taints=whole.taints, constant=NO_CONSTANT, texts=whole.forms, views=())
    place = call.place_of(flow.using[0])
    # Each call in a chain returns the builder that the chain starts from.
    while isinstance(place, ir.Call) and isinstance(place.callee, ir.Member):
        if not place.callee.name.startswith("append"):
            return grown
        place = place.callee.owner
    if place:
        frame.write_back(place, grown)
    return grown


def fits(value: Value, room: Value) -> bool:
    """Whether a value comes from a buffer that is not known to be larger than `room`."""
    size, limit = value.field(_SIZE), (room.field(_SIZE) or UNKNOWN).constant
    if size is None:
        return False
    return not (isinstance(size.constant, int) and isinstance(limit, int) and size.constant > limit)
