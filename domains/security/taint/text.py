"""Put texts together, and work out what its surroundings do to each tainted part."""

from __future__ import annotations

import re
import string

from domains.security.taint import containers
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.taints import BUILT_HERE, Taint, Taints, merge
from domains.security.taint.values import HOLE, MOST_TEXTS, NO_CONSTANT, UNKNOWN, Shape, Value, computed

_LONGEST_CONSTANT = 4000
_KEPT_AT_EACH_END = 160
_PERCENT_FIELD = re.compile(
    r"%(?:\((?P<name>[^)]*)\)|\[?(?P<number>\d+)[]$])?[-#0 +,]*[\d*]*(?:\.[\d*]+)?"
    r"(?:hh|ll|[hlz](?=[diouxX]))?(?P<conversion>[a-zA-Z%])"
)
_FIELD_STEP = re.compile(r"[^.\[\]]+")


def concatenate(frame: Frame, parts: list[Value]) -> Value:
    if all([part.constant is not NO_CONSTANT for part in parts]):
        whole = "".join([str(part.constant) for part in parts])
        if len(whole) <= _LONGEST_CONSTANT:
            return computed(whole, parts)
    forms: tuple[str, ...] = ("",)
    placed: list[tuple[tuple[str, ...], Taints]] = []
    for part in parts:
        if taints := frame.content(part):
            if part.shape is Shape.MAPPING:
                # A mapping prints with its texts quoted, if it shows them at all.
                taints = frame.kinds.cleaned(Value(taints), frame.kinds.masks["line-breaks"]).taints
            placed.append((forms, taints))
        forms = tuple([_shortened(before + form) for before in forms for form in part.forms])
        if len(forms) > MOST_TEXTS:
            forms = _fewer(forms)
    result: Taints = ()
    for befores, taints in placed:
        result = merge(result, tuple([_in_context(frame, taint, befores, forms) for taint in taints]))
    return Value(result, texts=forms)


def _shortened(form: str) -> str:
    if len(form) > 2 * _KEPT_AT_EACH_END + 1:
        return form[:_KEPT_AT_EACH_END] + HOLE + form[-_KEPT_AT_EACH_END:]
    return form


def _fewer(forms: tuple[str, ...]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(forms))
    if len(distinct) <= MOST_TEXTS:
        return distinct
    shared = next(
        size
        for size in range(len(distinct[0]), -1, -1)
        if all(f.startswith(distinct[0][:size]) for f in distinct)
    )
    return (*distinct[: MOST_TEXTS - 1], distinct[0][:shared] + HOLE)


def _in_context(frame: Frame, taint: Taint, befores: tuple[str, ...], forms: tuple[str, ...]) -> Taint:
    """A facet is cleaned only if it is in every form that the text may take."""
    live, mask = taint.live, frame.kinds.mask
    if forms != (HOLE,) and not live & frame.kinds.masks["in-text"]:
        live |= BUILT_HERE
    for context in frame.catalog.contexts:
        if context.marked and not live & frame.kinds.masks[context.marked]:
            continue
        pattern, texts = (context.before, befores) if context.before else (context.around, forms)
        found = [pattern is None or bool(pattern.search(text)) for text in texts]
        if all(found):
            live &= ~mask(context.cleans)
        if any(found):
            live |= mask(context.marks) | mask(context.undoes) & frame.kinds.harms(taint.label)
    return taint.with_live(live)


def percent_format(frame: Frame, template: Value, values: Value) -> Value:
    """`template % values`."""
    if (form := _only_form(template)) is None:
        return concatenate(frame, [template, values])
    in_order = containers.items_of(values)
    parts: list[Value] = []
    end = position = 0
    for field in _PERCENT_FIELD.finditer(form):
        parts.append(_literal(form[end : field.start()], template))
        end = field.end()
        if field["conversion"] in "%n":
            parts.append(Value(constant="%" if field["conversion"] == "%" else "\n"))
            continue
        position = max(0, int(field["number"]) - 1) if field["number"] else position + field[0].count("*")
        if field["name"] is not None:
            value = containers.at_key(values, field["name"])
        else:
            value = in_order[position] if in_order and position < len(in_order) else values
            position += 1
        parts.append(_converted(frame, value, field["conversion"]))
    return _with_template(frame, template, [*parts, _literal(form[end:], template)])


def brace_format(frame: Frame, template: Value, invocation: Invocation) -> Value:
    """`template.format(...)`."""
    try:
        pieces = list(string.Formatter().parse(form)) if (form := _only_form(template)) else []
    except ValueError:
        pieces = []
    if not pieces:
        return concatenate(frame, [template, *invocation.everything()])
    positional = containers.sequence(invocation.arguments)
    if invocation.more:
        positional = containers.extended(positional, containers.sequence_of(invocation.more))
    keywords = invocation.all_keywords()
    parts, automatic = [], 0
    for literal, written, specifier, conversion in pieces:
        parts.append(_literal(literal, template))
        if written is None:
            continue
        field = written
        if not written or written[0] in ".[":
            field, automatic = f"{automatic}{written}", automatic + 1
        keys = [int(step) if step.isdecimal() else step for step in _FIELD_STEP.findall(field)]
        value = containers.at_key(positional if isinstance(keys[0], int) else keywords, keys[0])
        for key in keys[1:]:
            value = frame.member(value, key, invocation.at)
        parts.append(_converted(frame, value, conversion or (specifier or "s")[-1]))
    return _with_template(frame, template, parts)


def _only_form(template: Value) -> str | None:
    forms = template.forms
    return forms[0] if len(forms) == 1 and forms[0] != HOLE else None


def _literal(text: str, template: Value) -> Value:
    return Value(texts=(text,)) if HOLE in text else Value(constant=text, overridable=template.overridable)


def _converted(frame: Frame, value: Value, conversion: str) -> Value:
    if conversion in "dioxXeEfFgG":
        return frame.kinds.cleaned(Value(value.taints), frame.kinds.injection)
    if conversion in "raq":
        return frame.kinds.cleaned(Value(frame.content(value)), frame.kinds.safe_without(frozenset("\r\n")))
    return value


def _with_template(frame: Frame, template: Value, parts: list[Value]) -> Value:
    result = concatenate(frame, parts or [UNKNOWN])
    return Value(merge(template.taints, result.taints), texts=result.forms) if template.taints else result
