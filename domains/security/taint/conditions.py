"""Decide whether the `when` of a model's row holds for a call."""

from __future__ import annotations

from contract.code import ir
from domains.security.taint import regexes
from domains.security.taint.catalog import Api, expand
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import FunctionRef, Instance
from domains.security.taint.schema import Condition, Row
from domains.security.taint.values import Shape, Value


def applies(frame: Frame, row: Row, invocation: Invocation) -> bool:
    return all(_holds(frame, condition, invocation) != condition.negate for condition in row.when)


def _holds(frame: Frame, condition: Condition, invocation: Invocation) -> bool:
    if condition.imports and not frame.engine.project.imports(condition.imports, frame.language):
        return False
    if condition.file_imports and not frame.engine.project.file_imports(frame.path, condition.file_imports):
        return False
    if condition.discarded and not invocation.is_discarded:
        return False
    if condition.binds and condition.binds not in frame.module.namespace.bindings:
        return False
    if condition.file and not condition.file.search(frame.path):
        return False
    if condition.mentions and not frame.engine.project.mentions(
        frame.path, frame.function, condition.mentions
    ):
        return False
    if condition.arg is None:
        return True
    value = invocation.select(frame, condition.arg)
    if condition.present is False:
        return value is None and invocation.more_keywords is None
    return value is not None and _is_data(value, condition) and _is_of_note(frame, value, condition)


def _is_data(value: Value, condition: Condition) -> bool:
    """The tests on what the value is."""
    constant = value.constant
    if condition.backtracks:
        anchors = condition.backtracks != "search", condition.backtracks == "fullmatch"
        constant = value.text and regexes.backtracks_badly(value.text, *anchors)
    return not (
        (condition.equals is not None and constant not in condition.equals)
        or (condition.none and constant is not None)
        or (condition.below is not None and not (isinstance(constant, int) and constant < condition.below))
        or (condition.matches and not any(condition.matches.search(form) for form in value.forms))
        or (condition.shape and _shape_of(value) != condition.shape)
    )


def _shape_of(value: Value) -> str:
    """Whatever is not known to be a container or an object may be a text."""
    is_object = value.fields or any(isinstance(referent, Instance) for referent in value.referents)
    return "text" if value.shape is Shape.UNKNOWN and not is_object else value.shape


def _is_of_note(frame: Frame, value: Value, condition: Condition) -> bool:
    """The tests on the value's type and taints."""
    if condition.type is not None:
        wanted = [frame.catalog.api(name) for names in condition.type for name in expand(names)]
        types = frame.engine.classes.library_types(value)
        if not any(isinstance(api, Api) and api.is_a(other) for api in types for other in wanted):
            return False
    if condition.function or condition.parameters:
        counts = [len(r.function.parameters) for r in value.referents if isinstance(r, FunctionRef)]
        if not counts or condition.parameters not in (None, *counts):
            return False
    if condition.does_nothing and not any(_does_nothing(frame, each) for each in value.referents):
        return False
    taints = frame.content(value)
    if condition.harms and not any(taint.live & frame.kinds.masks[condition.harms] for taint in taints):
        return False
    if condition.label and not any(taint.label == condition.label for taint in taints):
        return False
    harmful = [taint for taint in taints if taint.live & frame.kinds.injection and taint.label != "stored"]
    if condition.marked and not all(taint.live & frame.kinds.masks[condition.marked] for taint in harmful):
        return False
    return condition.tainted is None or condition.tainted == bool(harmful)


def _does_nothing(frame: Frame, referent: object) -> bool:
    """Whether it is a function that is empty, or that only says yes."""
    if not isinstance(referent, FunctionRef):
        return False
    match frame.engine.program.body_of(referent.path, referent.function):
        case [] | [ir.Return(value=ir.Constant(value=True | None))]:
            return True
    return False
