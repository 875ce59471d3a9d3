"""Follow values from code into the template that it renders."""

from __future__ import annotations

from contract.code import ir
from contract.code.language import language_named
from domains.security.taint import containers
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ModuleRef
from domains.security.taint.schema import Flow
from domains.security.taint.values import EMPTY_MAPPING, HOLE, UNKNOWN, Value, with_field


def render_escaped(
    frame: Frame, _flow: Flow, call: Invocation, name: Value | None, *contexts: Value | None
) -> Value:
    render(frame, name or UNKNOWN, _context(contexts), call.at, escapes=True)
    return UNKNOWN


def render_page(
    frame: Frame, _flow: Flow, call: Invocation, name: Value | None, *contexts: Value | None
) -> Value:
    """Through a framework, whose escaping a setting elsewhere in the project can turn off."""
    render(frame, name or UNKNOWN, _context(contexts), call.at, escapes=frame.engine.escapes_pages)
    return UNKNOWN


def render_raw(
    frame: Frame, _flow: Flow, call: Invocation, name: Value | None, *contexts: Value | None
) -> Value:
    render(frame, name or UNKNOWN, _context(contexts), call.at, escapes=False)
    return UNKNOWN


def render_view(frame: Frame, _flow: Flow, call: Invocation, name: Value | None) -> Value:
    """With what the running function has put into the objects that its framework hands to the page."""
    holder = frame.catalog.api("type.PageData")
    contexts = tuple(
        value
        for value in frame.variables.values()
        if value.fields and any(isinstance(api, Api) and api.is_a(holder) for api in value.referents)
    )
    render(frame, name or UNKNOWN, _context(contexts), call.at, escapes=True)
    return UNKNOWN


def _context(parts: tuple[Value | None, ...]) -> Value:
    context = EMPTY_MAPPING
    for part in filter(None, parts):
        context = containers.updated(context, part)
    return context


def render(frame: Frame, name: Value, context: Value, at: ir.Span, escapes: bool) -> None:
    language = language_named("template")
    assert language is not None
    if context.field("request") is None:
        context = with_field(context, "request", frame.engine.catalog(language).api("template.Request").value)
    for form in (containers.any_value(name) if name.fields else name).forms:
        path = HOLE not in form and frame.engine.program.resolver(language).resolve(form, frame.path)
        if path:
            frame.call(
                Value(referents=(ModuleRef(path),)), Invocation(at, [context, Value(constant=escapes)])
            )
