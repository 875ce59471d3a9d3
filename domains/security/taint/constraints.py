"""What is left of a request's value once the framework has checked the annotations that constrain it."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.guards import safe_if_matching
from domains.security.taint.referents import ClassRef, FunctionRef, Instance
from domains.security.taint.types import typed
from domains.security.taint.values import UNKNOWN, Key, Value, holding

_MOST_NESTING = 3


def constrained(frame: Frame, function: FunctionRef, parameter: ir.Parameter, value: Value) -> Value:
    if not value.taints or _ignores_report(frame, function, parameter):
        return value
    markers = [frame.engine.names.expression(function.path, marker) for marker in parameter.decorators]
    return _within(frame, value, markers, _MOST_NESTING)


def _within(frame: Frame, value: Value, markers: list[Value], depth: int) -> Value:
    asks_for_fields = False
    for marker in markers:
        for api in (referent for referent in marker.referents if isinstance(referent, Api)):
            pattern = (marker.field("%whole-pattern") or UNKNOWN).text
            matched = safe_if_matching(frame, pattern, True, True) if pattern else 0
            value = frame.kinds.cleaned(value, api.scalar | matched)
            asks_for_fields |= api.is_a(frame.catalog.api("type.Cascade"))
    own = next((referent.of for referent in value.referents if isinstance(referent, Instance)), None)
    if not (asks_for_fields and own and depth):
        return value
    fields: dict[Key, Value] = {
        name: narrowed
        for name in frame.engine.classes.field_names(own)
        if (narrowed := _field(frame, value, own, name, depth - 1))
    }
    return holding(value, fields, None) if fields else value


def _field(frame: Frame, owner: Value, own: ClassRef, name: str, depth: int) -> Value | None:
    """The field's value, if its annotations have narrowed it."""
    classes = frame.engine.classes
    markers = classes.attribute(own, ir.ANNOTATIONS + name)
    if markers is None:
        return None
    declared = classes.declared_field(own, name)
    sent = typed(frame.kinds.cleaned(Value(owner.taints), classes.enforced_by(declared, frame)), declared)
    narrowed = _within(frame, sent, [marker for _, marker in containers.named_fields(markers)], depth)
    is_same = not narrowed.fields and narrowed.taints == sent.taints
    return None if is_same else replace(narrowed, referents=sent.referents)


def _ignores_report(frame: Frame, function: FunctionRef, parameter: ir.Parameter) -> bool:
    """The framework refuses nothing if the next parameter takes its report."""
    parameters = function.function.parameters
    for report in parameters[parameters.index(parameter) + 1 :][:1]:
        declared = frame.engine.names.declared(function.path, report.annotation or ir.UNKNOWN).referents
        if any(isinstance(api, Api) and api.is_a(frame.catalog.api("type.Report")) for api in declared):
            return (
                frame.engine.project.places.tokens(function.path, function.function.at).count(report.name) < 2
            )
    return False
