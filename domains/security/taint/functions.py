"""Call a function of the project through its summary."""

from __future__ import annotations

import functools

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers, guards, library, strain
from domains.security.taint.catalog import Api
from domains.security.taint.contexts import coarse_context_of, context_of, is_plain
from domains.security.taint.frame import Frame
from domains.security.taint.hits import add_hit
from domains.security.taint.invocation import Invocation, bind_parameters
from domains.security.taint.referents import FunctionRef, Instance
from domains.security.taint.summaries import CallSite, Summary
from domains.security.taint.taints import Taint
from domains.security.taint.types import typed
from domains.security.taint.values import (
    CAPTURED,
    RECEIVER,
    UNKNOWN,
    Shape,
    Value,
    blurred,
    holding,
    join,
    loosened,
    tainted,
)

Ambient = dict[str, Value]


def closure(frame: Frame, function: ir.Function, earlier: Value = UNKNOWN) -> Value:
    """A function as a value, holding what the variables that it captures are now."""
    value = Value(referents=(FunctionRef(frame.path, function),))
    captured: dict[str | int, Value] = {
        CAPTURED + name: frame.variables[name] for name in function.captured if name in frame.variables
    }
    return (
        holding(value, {**(earlier.fields or {}), **captured}, None) if captured or earlier.fields else value
    )


def call_function(
    frame: Frame, function: FunctionRef, callee: Value, invocation: Invocation, ambient: Ambient | None = None
) -> Value:
    return _call(frame, function, callee, invocation, ambient or {})[0]


def construct(
    frame: Frame, constructor: FunctionRef, instance: Value, invocation: Invocation, made: Value = UNKNOWN
) -> Value:
    """The new object, as its constructor leaves it. `made` holds what the constructor captured."""
    callee = holding(Value(referents=(constructor,)), {**(made.fields or {}), RECEIVER: instance}, None)
    return _call(frame, constructor, callee, replace(invocation, receiver_place=None), {})[1] or instance


def _call(
    frame: Frame, function: FunctionRef, callee: Value, invocation: Invocation, ambient: Ambient
) -> tuple[Value, Value | None]:
    """The result, and the first argument if the call changed it."""
    definition = function.function
    frame.uncalled.pop(definition, None)
    invocation, places = _with_implicit_arguments(frame, definition, callee, invocation)
    bound = bind_parameters(definition.parameters, invocation)
    values = []
    for parameter, (given, _) in zip(definition.parameters, bound, strict=True):
        value = given
        if value is None:
            value = (
                frame.engine.names.expression(function.path, parameter.default)
                if parameter.default
                else UNKNOWN
            )
        elif value.taints:
            frame.named(parameter.name, value, invocation.at)
        values.append(value)
    for name in definition.captured:
        captured = callee.field(CAPTURED + name) or UNKNOWN
        # The variable may have been set again since, unless it is one that the lowering made.
        values.append(captured if name.startswith("%") else loosened(captured))
    if frame.is_declarative and not any([_is_of_note(value) for value in values]):
        return UNKNOWN, None
    summary, slots = _summary(frame, function, values, ambient)
    if summary is None:
        return tainted(blurred(library.contents(frame, values))), None

    site = CallSite(
        slots,
        frame.path,
        invocation.at,
        f"passed to `{definition.name}`",
        _sinks_among(values) if summary.hits else set(),
        frame.kinds,
    )
    for hit in summary.hits:
        add_hit(frame.hits, site.hit(hit))
    argument_places = [None if key is None else places.get(key) for _, key in bound]
    if summary.proofs:
        is_own = definition in frame.defined
        argument_places += [ir.Name(name, 0) if is_own else None for name in definition.captured]
    first = None
    for index, changed in summary.changes.items():
        changed = _keeping(values[index], site.value(changed))  # noqa: PLW2901
        first = changed if index == 0 else first
        if index >= len(bound):
            name = definition.captured[index - len(bound)]
            if function.path == frame.path and name in frame.variables:
                frame.alter(name, join(frame.variables[name], changed))
        elif place := argument_places[index]:
            frame.write_back(place, changed)
    if not summary.returns:
        frame.is_live = False
    result = _with_proofs(frame, site.value(summary.result), summary, values, argument_places)
    if definition.returns and not result.referents:
        result = typed(result, frame.engine.names.declared(function.path, definition.returns))
    return result, first


def _as_declared(frame: Frame, function: FunctionRef, values: list[Value]) -> list[Value]:
    """With no taint about, an object's declared class says enough of it, and callers share a summary."""
    values = values.copy()
    for position, parameter in enumerate(function.function.parameters):
        if parameter.annotation and (values[position].referents or values[position].weight > 1):
            declared = frame.engine.names.declared(function.path, parameter.annotation)
            if any([isinstance(referent, Instance) for referent in (declared.rest or declared).referents]):
                values[position] = UNKNOWN
    return values


def _is_of_note(value: Value) -> bool:
    """Whether a callee could make a flaw of it, or register it."""
    return (
        value.is_tainted
        or value.constant is False
        or any([isinstance(r, FunctionRef) for r in value.referents])
    )


def _summary(
    frame: Frame, function: FunctionRef, values: list[Value], ambient: Ambient
) -> tuple[Summary | None, list[Taint]]:
    if not any([value.taints or value.inner for value in values]):
        values = _as_declared(frame, function, values)
    context, slots = context_of(values, frame.kinds, ambient.values())
    step = strain.of_call(frame, function, values, slots, is_plain(context, slots))
    if step.is_coarse(frame.strain):
        context, slots = coarse_context_of([*values, *ambient.values()], frame.kinds)
    summary = None
    if step.is_followed(frame.strain):
        summary = frame.engine.summary(function, context, step.after(frame.strain), tuple(ambient))
    frame.holds_under &= strain.alike(step, frame.strain, summary.holds_under if summary else 0)
    if summary and slots:
        frame.cost += 1 + summary.cost
    return summary, slots


def _with_implicit_arguments(
    frame: Frame, definition: ir.Function, callee: Value, invocation: Invocation
) -> tuple[Invocation, dict[int | str, ir.Expression]]:
    """Put the receiver, and what a partial application has kept, before the call's own arguments."""
    leading: list[Value] = []
    if definition.receiver and (callee.field(RECEIVER) or not frame.language.explicit_receiver):
        leading.append(callee.field(RECEIVER) or UNKNOWN)
    takes_receiver = bool(leading) and definition.receiver is not ir.Receiver.CLASS
    keywords = invocation.keywords
    if kept := callee.field("^arguments"):
        leading += containers.items_of(kept) or ()
    if kept := callee.field("^keywords"):
        keywords = {str(key): value for key, value in containers.named_fields(kept)} | keywords
    if not leading and keywords is invocation.keywords:
        return invocation, invocation.places
    places = {
        key + len(leading) if isinstance(key, int) else key: place for key, place in invocation.places.items()
    }
    if takes_receiver and invocation.receiver_place and invocation.receiver is callee.field(RECEIVER):
        places[0] = invocation.receiver_place
    return replace(invocation, arguments=leading + invocation.arguments, keywords=keywords), places


def _sinks_among(values: list[Value]) -> set[str]:
    apis = (api for value in values if not value.taints for api in value.referents if isinstance(api, Api))
    sinks = (sink for api in apis if api.call for sink in api.call.sinks if sink.args)
    return {kind.partition(".")[0] for sink in sinks for kind in sink.kinds}


def _keeping(before: Value, after: Value) -> Value:
    """A changed object, with the types and fields that its summary had no reason to keep."""
    if before.fields and not before.is_tainted and after.shape is Shape.UNKNOWN:
        after = holding(after, {**before.fields, **(after.fields or {})}, after.rest, after.size)
    return (
        replace(after, referents=before.referents) if len(before.referents) > len(after.referents) else after
    )


def _with_proofs(
    frame: Frame, result: Value, summary: Summary, values: list[Value], places: list[ir.Expression | None]
) -> Value:
    for index, proof in summary.proofs.items():
        value, place = values[index], places[index]
        guards.assume(frame, guards.facts_about(frame, value, place, proof.if_true & proof.if_false))
        result = replace(
            result,
            if_true=result.if_true + guards.facts_about(frame, value, place, proof.if_true),
            if_false=result.if_false + guards.facts_about(frame, value, place, proof.if_false),
            views=result.views + guards.facts_about(frame, value, place, proof.viewed)
            if proof.viewed
            else result.views,
        )
        for key, if_true, if_false in proof.fields if place else ():
            about = functools.partial(guards.facts_about, frame, UNKNOWN, place and ir.Member(place, key, 0))
            guards.assume(frame, about(if_true & if_false))
            result = replace(
                result, if_true=result.if_true + about(if_true), if_false=result.if_false + about(if_false)
            )
    return result
