"""A library's surface: the functions that it offers, whose arguments may be a stranger's."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from contract.code import ir
from domains.security.taint import containers, entries, members, strain
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, FunctionRef, Instance, ModuleRef
from domains.security.taint.values import RECEIVER, UNKNOWN, Value, holding, with_field

_PRIVATE = ("_", "#", "%")
_MOST_DEPTH = 4
_MOST_METHODS_OF_RECORD = 2
_GUESSES_FOR_RECORD = 2


class _Offer(NamedTuple):
    """Something to call: `runs` is the function whose parameters take the stranger's arguments."""

    callee: Value
    runs: FunctionRef
    depth: int


class Surface:
    """What a call returns is offered in turn, so an object keeps what a stranger constructed it with."""

    def __init__(self) -> None:
        self.pending: deque[_Offer] = deque()
        self._seen: set[object] = set()

    @property
    def next_name(self) -> str:
        return self.pending[0].runs.function.symbol

    def offer_module(self, frame: Frame) -> None:
        self._offer(frame, Value(referents=(ModuleRef(frame.path),)), 0)

    def call_next(self, frame: Frame) -> None:
        callee, runs, depth = self.pending.popleft()
        caller = frame.engine.frame(runs.path)
        caller.hits, caller.strain = frame.hits, strain.FROM_SURFACE
        self._offer(frame, caller.call(callee, _strangers_arguments(caller, runs)), depth + 1)

    def _offer(self, frame: Frame, value: Value, depth: int) -> None:
        if depth > _MOST_DEPTH:
            return
        for referent in value.referents:
            if (referent, value.is_tainted) in self._seen:
                continue
            self._seen.add((referent, value.is_tainted))
            if isinstance(referent, FunctionRef):
                callee = holding(Value(referents=(referent,)), value.fields, None)
                self.pending.append(_Offer(entries.with_receiver(frame, referent, callee), referent, depth))
            elif isinstance(referent, ModuleRef):
                self._offer_bindings(frame, referent.path, depth)
            elif isinstance(referent, ClassRef):
                self._offer_class(frame, referent, depth)
            elif isinstance(referent, Instance):
                self._offer_methods(frame, referent.of, value, depth)
        for key, held in containers.named_fields(value):
            if (held.referents or held.fields) and not str(key).startswith(_PRIVATE) and key != "prototype":
                self._offer(frame, members.bound(frame, held, value, 0), depth + 1)

    def _offer_bindings(self, frame: Frame, path: str, depth: int) -> None:
        if not frame.engine.program.has(path):
            return
        names, module = frame.engine.names, frame.engine.program.module_in_parts(path)
        bindings = module.namespace.bindings
        for name in [ir.EXPORTS] if ir.EXPORTS in bindings else bindings:
            value = (
                names.in_module(path, name) if name == ir.EXPORTS or not name.startswith(_PRIVATE) else None
            )
            # A module that is merely imported is not offered; one that is listed among the exports is.
            if value and (name == ir.EXPORTS or not any(isinstance(r, ModuleRef) for r in value.referents)):
                self._offer(frame, value, depth)
        for specifier in module.wildcards:
            self._offer(frame, names.imported(frame.engine.frame(path), specifier), depth + 1)

    def _offer_class(self, frame: Frame, own: ClassRef, depth: int) -> None:
        constructor = frame.engine.classes.attribute(own, frame.language.constructor) or UNKNOWN
        runs = next((other for other in constructor.referents if isinstance(other, FunctionRef)), None)
        if runs:
            self.pending.append(_Offer(Value(referents=(own,)), runs, depth - 1))
        else:
            self._offer_methods(frame, own, Value(referents=(Instance(own),)), depth)

    def _offer_methods(self, frame: Frame, own: ClassRef, instance: Value, depth: int) -> None:
        classes = frame.engine.classes
        for name in dict.fromkeys(classes.method_names(own)):
            if name != frame.language.constructor and not name.startswith(_PRIVATE):
                method = classes.attribute(own, name) or UNKNOWN
                self._offer(
                    frame,
                    with_field(method, RECEIVER, instance) if _takes_instance(method) else method,
                    depth,
                )


def _takes_instance(method: Value) -> bool:
    functions = (other.function for other in method.referents if isinstance(other, FunctionRef))
    return any(function.receiver in (ir.Receiver.INSTANCE, ir.Receiver.PROPERTY) for function in functions)


def _strangers_arguments(frame: Frame, function: FunctionRef) -> Invocation:
    definition = function.function
    invocation = Invocation(definition.at, [], {})
    for parameter in definition.parameters[1:] if definition.receiver else definition.parameters:
        value = _strangers_value(frame, function, parameter)
        if parameter.collects is ir.Collects.OTHER_POSITIONS:
            invocation.more = value
        elif parameter.collects is ir.Collects.OTHER_KEYWORDS:
            invocation.more_keywords = holding(UNKNOWN, None, value)
        else:
            invocation.keywords[parameter.name] = value
    return invocation


def _strangers_value(frame: Frame, function: FunctionRef, parameter: ir.Parameter) -> Value:
    """An object of the library's own class may be a record that the caller filled, unless it does much."""
    classes = frame.engine.classes
    declared = frame.engine.names.declared(function.path, parameter.annotation or ir.UNKNOWN)
    own = [each.of for each in (declared.rest or declared).referents if isinstance(each, Instance)]
    if any(len(classes.method_names(each)) > _MOST_METHODS_OF_RECORD for each in own):
        return UNKNOWN
    name = "" if parameter.name.startswith("%") else f"`{parameter.name}` "
    safe_for, guesses = classes.enforced_by(declared, frame), _GUESSES_FOR_RECORD if own else 0
    return Value(frame.source("parameter", parameter.at, f"{name}comes from the caller", safe_for, guesses))
