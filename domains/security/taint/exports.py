"""A library's surface: the functions that it offers, whose arguments may be a stranger's."""

from __future__ import annotations

from collections.abc import Iterator

from contract.code import ir
from domains.security.taint import containers, entries, functions
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, FunctionRef, Instance, ModuleRef
from domains.security.taint.values import UNKNOWN, Value, holding

_PRIVATE = ("_", "#", "%")
_MOST_DEPTH = 3


def public_functions(frame: Frame) -> Iterator[tuple[FunctionRef, Value]]:
    """Those of the frame's module, each with the value through which it is called."""
    return _offered_by_module(frame, frame.path, 0)


def _offered_by_module(frame: Frame, path: str, depth: int) -> Iterator[tuple[FunctionRef, Value]]:
    if path not in frame.engine.program.outlines:
        return
    module = frame.engine.program.module(path)
    bindings = module.namespace.bindings
    names = (
        [ir.EXPORTS]
        if ir.EXPORTS in bindings
        else [name for name in bindings if not name.startswith(_PRIVATE)]
    )
    for name in names:
        value = frame.engine.names.in_module(path, name) or UNKNOWN
        # A module that is merely imported is not offered; one that is listed among the exports is.
        if name == ir.EXPORTS or not any(isinstance(referent, ModuleRef) for referent in value.referents):
            yield from _offered_by(frame, value, depth)
    for specifier in module.wildcards:
        yield from _offered_by(
            frame, frame.engine.names.imported(frame.engine.frame(path), specifier), depth + 1
        )


def _offered_by(frame: Frame, value: Value, depth: int) -> Iterator[tuple[FunctionRef, Value]]:
    if depth > _MOST_DEPTH:
        return
    classes = frame.engine.classes
    for referent in value.referents:
        if isinstance(referent, FunctionRef):
            yield referent, value
        elif isinstance(referent, ModuleRef):
            yield from _offered_by_module(frame, referent.path, depth + 1)
        elif isinstance(referent, ClassRef | Instance):
            own = referent.of if isinstance(referent, Instance) else referent
            for name in classes.method_names(own):
                if name == frame.language.constructor or not name.startswith(_PRIVATE):
                    yield from _offered_by(frame, classes.attribute(own, name) or UNKNOWN, depth)
    for key, held in containers.named_fields(value):
        if not str(key).startswith(_PRIVATE):
            yield from _offered_by(frame, held, depth + 1)


def call_as_stranger(frame: Frame, function: FunctionRef, callee: Value) -> None:
    definition = function.function
    caller = frame.engine.frame(function.path)
    caller.hits = frame.hits
    invocation = Invocation(definition.at, [], {})
    for parameter in definition.parameters[1:] if definition.receiver else definition.parameters:
        declared = frame.engine.names.declared(function.path, parameter.annotation or ir.UNKNOWN)
        safe_for = frame.engine.classes.enforced_by(declared, caller)
        value = Value(
            caller.source("parameter", parameter.at, f"`{parameter.name}` comes from the caller", safe_for)
        )
        if parameter.collects is ir.Collects.OTHER_POSITIONS:
            invocation.more = value
        elif parameter.collects is ir.Collects.OTHER_KEYWORDS:
            invocation.more_keywords = holding(UNKNOWN, None, value)
        else:
            invocation.keywords[parameter.name] = value
    functions.call_function(caller, function, entries.with_receiver(caller, function, callee), invocation)
