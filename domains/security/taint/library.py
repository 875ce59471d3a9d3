"""Apply the models' rows to one use of a library's name."""

from __future__ import annotations

from msgspec.structs import replace

from domains.security.taint import builders, containers, entries, guards
from domains.security.taint.catalog import Behaviour
from domains.security.taint.conditions import applies
from domains.security.taint.frame import Frame
from domains.security.taint.hits import Hit, add_hit
from domains.security.taint.invocation import Invocation
from domains.security.taint.operations import OPERATIONS
from domains.security.taint.referents import FunctionRef, Origin
from domains.security.taint.schema import Callback, Flow, Sink
from domains.security.taint.taints import Taints, merge
from domains.security.taint.values import (
    NO_CONSTANT,
    UNKNOWN,
    Value,
    holding,
    join_all,
    map_taints,
    tainted,
    with_field,
)

_ORIGIN = "%origin"


def apply(frame: Frame, behaviour: Behaviour, invocation: Invocation, usual: Value = UNKNOWN) -> Value:
    """The result of the use. It is `usual` unless a row says otherwise."""
    flow = next((row for row in behaviour.flows if not row.when or applies(frame, row, invocation)), None)
    result = _flow(frame, flow, invocation, usual) if flow else usual
    for sanitizer in behaviour.sanitizers:
        if flow is None and not result.taints:
            inputs = invocation.everything() + ([invocation.receiver] if invocation.receiver else [])
            result = replace(result, taints=contents(frame, inputs))
        if result.is_tainted and applies(frame, sanitizer, invocation):
            result = frame.kinds.cleaned(
                result, frame.kinds.mask(sanitizer.cleans), frame.kinds.mask(sanitizer.marks)
            )
    for source in behaviour.sources:
        if applies(frame, source, invocation):
            safe_for = frame.kinds.mask(source.safe_for)
            taints = frame.source(
                source.label, invocation.at, frame.kinds.note_for(source.label), safe_for, source.guesses
            )
            if marks := frame.kinds.mask(source.marks):
                taints = tuple([taint.with_live(taint.live | marks) for taint in taints])
            result = replace(result, taints=merge(taints, result.taints))
    invocation.result = result
    for sink in behaviour.sinks:
        _sink(frame, sink, invocation)
    for guard in behaviour.guards:
        if applies(frame, guard, invocation):
            result = guards.with_guard(frame, result, guard, invocation)
    for callback in behaviour.callbacks:
        _call_back(frame, callback, invocation)
    for entry in behaviour.entries:
        if applies(frame, entry, invocation):
            registered = entries.register(frame, entry, invocation)
            return result if flow and result.referents else registered
    return result


def _call_back(frame: Frame, callback: Callback, invocation: Invocation) -> None:
    function = invocation.select(frame, callback.calls)
    if function and (runs := only_functions(function)) and applies(frame, callback, invocation):
        arguments = [invocation.select(frame, selector) or UNKNOWN for selector in callback.passing]
        frame.call(runs, Invocation(invocation.at, arguments))
        frame.is_live = True


def only_functions(value: Value) -> Value | None:
    """The project's functions among the things that a value may be."""
    runs = tuple([referent for referent in value.referents if isinstance(referent, FunctionRef)])
    return holding(Value(referents=runs), value.fields, None) if runs else None


def contents(frame: Frame, values: list[Value]) -> Taints:
    taints: Taints = ()
    for value in values:
        if value.taints or value.inner:
            taints = merge(taints, frame.content(value))
    return taints


def _sink(frame: Frame, sink: Sink, invocation: Invocation) -> None:
    values = [value for value in invocation.select_all(frame, sink.args) if value.taints or value.inner]
    if sink.unless_it_fits and (room := invocation.select(frame, sink.unless_it_fits)):
        values = [value for value in values if not builders.fits(value, room)]
    if (sink.args and not values) or not applies(frame, sink, invocation):
        return
    marks = frame.kinds.masks[sink.marked] if sink.marked else 0
    values = [_as_it_arrives(frame, sink, value) for value in values]
    origin = _origin(frame, sink, invocation)
    for kind in sink.kinds:
        for value in values:
            frame.reach(kind, value, origin.at, marks, sink.certain, origin.path)
        if not sink.args:
            add_hit(frame.hits, Hit(kind, frame.path, invocation.at))


def _as_it_arrives(frame: Frame, sink: Sink, value: Value) -> Value:
    if sink.shallow:
        value = tainted(value.taints)
    if sink.guesses:
        value = map_taints(value, lambda taint: taint.guessed(sink.guesses))
    return frame.kinds.cleaned(value, 0, frame.kinds.mask(sink.counts_as)) if sink.counts_as else value


def _origin(frame: Frame, sink: Sink, invocation: Invocation) -> Origin:
    made = invocation.select(frame, sink.where) if sink.where else None
    origins = (made.field(_ORIGIN) or UNKNOWN).referents if made else ()
    return next((r for r in origins if isinstance(r, Origin)), Origin(frame.path, invocation.at))


def _flow(frame: Frame, flow: Flow, invocation: Invocation, usual: Value) -> Value:
    result = _produced(frame, flow, invocation)
    if result.is_tainted and (flow.undoes or flow.marks or flow.only):
        undone, marks = frame.kinds.mask(flow.undoes), frame.kinds.mask(flow.marks)
        left = frame.kinds.mask(flow.only) or -1
        result = map_taints(
            result,
            lambda taint: taint.with_live(
                (taint.live | undone & frame.kinds.harms(taint.label)) & left | marks
            ),
        )
    if flow.many:
        result = containers.sequence_of(result)
    if flow.under:
        result = containers.mapping(dict.fromkeys(flow.under, result))
    if flow.fills:
        return _fill(frame, flow, invocation, result)
    if flow.returns or (usual.referents and not result.referents and not flow.operation and not flow.gives):
        result = replace(
            result, referents=(frame.catalog.api(flow.returns),) if flow.returns else usual.referents
        )
    for name, selector in flow.keeps.items():
        if kept := invocation.select(frame, selector):
            result = with_field(result, name, kept)
    if flow.located:
        result = with_field(result, _ORIGIN, Value(referents=(Origin(frame.path, invocation.at),)))
    if flow.views and result.taints:
        mask = frame.kinds.mask(flow.views)
        views = [
            view
            for selector in flow.derives or flow.using
            if (viewed := invocation.select(frame, selector)) and viewed.is_tainted
            for view in guards.facts_about(frame, viewed, invocation.place_of(selector), mask)
        ]
        result = replace(result, views=tuple(views))
    if flow.exits:
        frame.is_live = False
    return result


def _produced(frame: Frame, flow: Flow, invocation: Invocation) -> Value:
    results = invocation.select_all(frame, flow.gives)
    if flow.text is not None:
        results.append(Value(constant=flow.text))
    if flow.operation:
        operands = [invocation.select(frame, selector) for selector in flow.using]
        results.append(OPERATIONS[flow.operation](frame, flow, invocation, *operands))
    if flow.derives:
        results.append(tainted(contents(frame, invocation.select_all(frame, flow.derives))))
    if flow.calls and (callback := invocation.select(frame, flow.calls)) and callback.referents:
        arguments = [invocation.select(frame, selector) or UNKNOWN for selector in flow.passing]
        results.append(frame.call(callback, Invocation(invocation.at, arguments)))
        frame.is_live = True
    return join_all(results)


def _fill(frame: Frame, flow: Flow, invocation: Invocation, produced: Value) -> Value:
    """Put what the call produces into one of its arguments, or change that argument's type."""
    assert flow.fills is not None
    filled, place = invocation.select(frame, flow.fills), invocation.place_of(flow.fills)
    texts = produced.forms if produced.text else produced.texts
    if filled is None or not (produced.is_tainted or texts or flow.returns or flow.keeps):
        return filled or UNKNOWN
    referents = (frame.catalog.api(flow.returns),) if flow.returns else filled.referents
    taints = merge(filled.taints, frame.content(produced))
    filled = replace(filled, taints=taints, referents=referents, constant=NO_CONSTANT, texts=texts)
    for name, selector in flow.keeps.items():
        filled = with_field(filled, name, invocation.select(frame, selector) or UNKNOWN)
    if place:
        frame.write_back(place, filled)
    return filled
