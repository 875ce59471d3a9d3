"""Operations that call a function which they are handed, or prepare a call of it."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers, guards
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import FunctionRef
from domains.security.taint.schema import Flow
from domains.security.taint.values import (
    RECEIVER,
    UNKNOWN,
    Fact,
    Facts,
    Key,
    Value,
    holding,
    join,
    loosened,
    with_field,
)

# Stands for the element under test, so that what a test proves about it can be told from its other facts.
_ELEMENT = ("%element", -1)
_RESOLVER = ir.Name("%resolver", 0)


def invoke(
    frame: Frame,
    _flow: Flow,
    call: Invocation,
    callee: Value | None,
    arguments: Value | None,
    keywords: Value | None = None,
) -> Value:
    """Call a function with a sequence of arguments and a mapping of keywords."""
    invocation = Invocation(call.at, [], {})
    invocation.spread(arguments or containers.sequence([]))
    if keywords:
        invocation.spread_keywords(keywords)
    return frame.call(callee or UNKNOWN, invocation)


def forward(frame: Frame, _flow: Flow, call: Invocation, callee: Value | None) -> Value:
    """Call a function with the arguments that follow it, as an executor's `submit` does."""
    forwarded = Invocation(
        call.at, _after(call, callee), call.keywords, more=call.more, more_keywords=call.more_keywords
    )
    return frame.call(callee or UNKNOWN, forwarded)


def emit(frame: Frame, _flow: Flow, call: Invocation, emitter: Value | None, event: Value | None) -> Value:
    """Call the listeners that `listen` has stored, with the arguments after the event's name."""
    if listeners := emitter and event and emitter.field(f"%on {event.text}"):
        frame.call(listeners, Invocation(call.at, call.arguments[1:], {}, more=call.more))
        frame.is_live = True
    return UNKNOWN


def listen(
    frame: Frame, _flow: Flow, call: Invocation, emitter: Value, event: Value | None, listener: Value | None
) -> Value:
    if event and event.text and listener and call.receiver_place:
        key = f"%on {event.text}"
        emitter = with_field(emitter, key, join(emitter.field(key) or listener, listener))
        frame.write_back(call.receiver_place, emitter)
    return emitter


def partial(_frame: Frame, _flow: Flow, call: Invocation, callee: Value | None) -> Value:
    """A function that remembers the arguments that follow it."""
    return _remembering(callee, _after(call, callee), call.keywords) if callee else UNKNOWN


def bind(_frame: Frame, _flow: Flow, call: Invocation, callee: Value | None) -> Value:
    """A function that remembers a receiver, and the arguments after that."""
    return _remembering(_on_first_argument(callee, call), call.arguments[1:], {})


def call_on(frame: Frame, _flow: Flow, call: Invocation, callee: Value | None) -> Value:
    """Call a function on the first argument, with the others."""
    places: dict[int | str, ir.Expression] = {
        key - 1: place for key, place in call.places.items() if isinstance(key, int) and key
    }
    invocation = _on_receiver(call, Invocation(call.at, call.arguments[1:], {}, more=call.more))
    return frame.call(_on_first_argument(callee, call), replace(invocation, places=places))


def apply_on(
    frame: Frame, _flow: Flow, call: Invocation, callee: Value | None, others: Value | None
) -> Value:
    """Call a function on the first argument, with a sequence of others."""
    invocation = _on_receiver(call, Invocation(call.at, [], {}))
    invocation.spread(others or containers.sequence([]))
    return frame.call(_on_first_argument(callee, call), invocation)


def every(frame: Frame, flow: Flow, call: Invocation, items: Value | None, test: Value | None) -> Value:
    verdict = _test_element(frame, call, items, test)
    proved = _about_items(frame, flow, call, items, verdict.if_true)
    return Value(if_true=proved + verdict.if_true, if_false=verdict.if_false)


def some(frame: Frame, flow: Flow, call: Invocation, items: Value | None, test: Value | None) -> Value:
    verdict = _test_element(frame, call, items, test)
    proved = _about_items(frame, flow, call, items, verdict.if_false)
    return Value(if_true=verdict.if_true, if_false=proved + verdict.if_false)


def kept_by(frame: Frame, _flow: Flow, call: Invocation, items: Value | None, test: Value | None) -> Value:
    """Any element that passes the test."""
    return passing(frame, containers.any_value(items or UNKNOWN), test, call.at)


def passing(frame: Frame, value: Value, test: Value | None, at: ir.Span) -> Value:
    """The value, once it is known to pass the test."""
    return frame.kinds.cleaned(value, _cleaned_in_element(_verdict(frame, value, test, at).if_true))


def fold(
    frame: Frame, _flow: Flow, call: Invocation, items: Value | None, step: Value | None, start: Value | None
) -> Value:
    """Two steps show what an element does to the running value, and what that does to the next."""
    element, running = containers.any_value(items or UNKNOWN), loosened(start or UNKNOWN)
    for _ in range(2):
        running = join(running, frame.call(step or UNKNOWN, Invocation(call.at, [running, element])))
        frame.is_live = True
    return running


def promise(frame: Frame, _flow: Flow, call: Invocation, executor: Value | None, resolve: Value) -> Value:
    """What the executor resolves with. The models have `resolve` collect what it is called with."""
    frame.variables[_RESOLVER.name] = resolve
    frame.call(executor or UNKNOWN, Invocation(call.at, [resolve], {}, places={0: _RESOLVER}))
    frame.is_live = True
    return frame.variables.pop(_RESOLVER.name).rest or UNKNOWN


def _after(call: Invocation, callee: Value | None) -> list[Value]:
    start = next((index + 1 for index, argument in enumerate(call.arguments) if argument is callee), 0)
    return call.arguments[start:]


def _remembering(callee: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
    kept: dict[Key, Value] = {
        "^arguments": containers.sequence(arguments),
        "^keywords": containers.mapping(keywords),
    }
    return holding(replace(callee, size=None), {**(callee.fields or {}), **kept}, callee.rest)


def _on_first_argument(callee: Value | None, call: Invocation) -> Value:
    if callee and call.arguments and any(isinstance(other, FunctionRef) for other in callee.referents):
        return with_field(callee, RECEIVER, call.arguments[0])
    return callee or UNKNOWN


def _on_receiver(call: Invocation, invocation: Invocation) -> Invocation:
    receiver = call.arguments[0] if call.arguments else None
    return replace(invocation, receiver=receiver, receiver_place=call.places.get(0))


def _test_element(frame: Frame, call: Invocation, items: Value | None, test: Value | None) -> Value:
    return _verdict(frame, containers.any_value(items or UNKNOWN), test, call.at)


def _verdict(frame: Frame, value: Value, test: Value | None, at: ir.Span) -> Value:
    element = replace(value, views=(Fact(_ELEMENT, frame.kinds.injection),))
    verdict = frame.call(test or UNKNOWN, Invocation(at, [element]))
    frame.is_live = True
    return verdict


def _cleaned_in_element(facts: Facts) -> int:
    cleans = 0
    for fact in facts:
        cleans |= fact.cleans if fact.access == _ELEMENT else 0
    return cleans


def _about_items(frame: Frame, flow: Flow, call: Invocation, items: Value | None, facts: Facts) -> Facts:
    place = call.place_of(flow.using[0])
    return guards.facts_about(frame, items or UNKNOWN, place, _cleaned_in_element(facts))
