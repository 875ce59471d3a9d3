"""What a check proves about a value, and how that holds on the paths that passed it."""

from __future__ import annotations

import re

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import regexes
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import Instance
from domains.security.taint.schema import Guard
from domains.security.taint.taints import OWN
from domains.security.taint.values import CHECKED, Fact, Facts, Key, Value, holding

_FINAL_DOLLAR = re.compile(r"(?<!\\)\$$")
# The stamp of a fact about the path itself, and no value on it.
_TOLD = -2
_ASCII = frozenset(map(chr, range(128)))


def facts_about(
    frame: Frame, value: Value, place: ir.Expression | None, cleans: int, marks: int = 0
) -> Facts:
    """Facts for the place that a value was read from, and for each value that it is a view of."""
    access = frame.access(place)
    own = (Fact(access, cleans, marks),) if access else ()
    return own + tuple([Fact(view.access, cleans & view.cleans, marks) for view in value.views])


def assume(frame: Frame, facts: Facts) -> None:
    for (name, stamp, *keys), cleans, marks in facts:
        assert isinstance(name, str)
        if stamp == _TOLD:
            frame.revise(name, Value(constant=True))
        elif (cleans or marks) and frame.stamp(name) == stamp:
            frame.revise(name, _checked(frame, frame.lookup(name), keys, cleans, marks))


def _checked(frame: Frame, owner: Value, keys: list[Key], cleans: int, marks: int) -> Value:
    if not keys:
        return frame.kinds.cleaned(owner, cleans, marks)
    held = _checked(frame, frame.member(owner, keys[0], 0), keys[1:], cleans, marks)
    # A field that only a check has added is kept apart, so that it ends where an unchecked path joins.
    key = keys[0] if owner.field(keys[0]) else f"{CHECKED}{keys[0]}"
    return holding(owner, {**(owner.fields or {}), key: held}, owner.rest, owner.size)


def as_test(frame: Frame, node: ir.Expression) -> Value:
    """Evaluate a condition. A value that is false is empty, and so can do no harm; a schema is true."""
    value = frame.evaluate(node)
    if not value.taints:
        return replace(value, constant=True) if value.fields and "%shape" in value.fields else value
    return replace(value, if_false=value.if_false + facts_about(frame, value, node, frame.kinds.injection))


def with_guard(frame: Frame, result: Value, guard: Guard, invocation: Invocation) -> Value:
    """`result`, now also standing for what the guard proves."""
    if guard.tells:
        told = (Fact((guard.tells, _TOLD), 0),)
        if guard.outcome == "returns":
            assume(frame, told)
            return result
        return replace(result, if_true=told) if guard.outcome else replace(result, if_false=told)
    subject = invocation.select(frame, guard.subject)
    if subject is None or not (subject.is_tainted or guard.tagged):
        return result
    place = invocation.place_of(guard.subject)
    cleans, outcome = frame.kinds.mask(guard.cleans), guard.outcome
    if guard.absent and (needle := invocation.select(frame, guard.absent)):
        cleans |= (
            frame.kinds.safe_without(frozenset(needle.text))
            if len(needle.text or "") == 1 and needle.text
            else 0
        )
    if guard.absent_characters and (characters := invocation.select(frame, guard.absent_characters)):
        cleans |= frame.kinds.safe_without(frozenset(characters.text or ""))
    if guard.pattern and (pattern := invocation.select(frame, guard.pattern)) and pattern.text is not None:
        cleans |= _cleaned_by_pattern(frame, guard, pattern.text)
    facts = facts_about(frame, subject, place, cleans, frame.kinds.mask(guard.marks))
    if guard.tagged:
        facts = _facts_about_tagged(frame, subject, place, guard.tagged, cleans)
    if guard.with_its_sources:
        facts += _facts_about_sources(frame, subject, cleans)
    if outcome == "returns":
        assume(frame, facts)
        return result
    if outcome:
        return replace(result, if_true=result.if_true + facts)
    return replace(result, if_false=result.if_false + facts)


def _facts_about_tagged(
    frame: Frame, subject: Value, place: ir.Expression | None, tagged: re.Pattern[str], cleans: int
) -> Facts:
    classes, access = frame.engine.classes, frame.access(place)
    return tuple(
        Fact((*access, name), cleans)
        for referent in subject.referents
        if access and isinstance(referent, Instance)
        for name in classes.field_names(referent.of)
        if (tag := classes.attribute(referent.of, ir.ANNOTATIONS + name)) and tagged.search(tag.text or "")
    )


def _facts_about_sources(frame: Frame, subject: Value, cleans: int) -> Facts:
    slots = {taint.slot for taint in frame.content(subject)} - {OWN}
    facts: Facts = ()
    for parameter in frame.function.parameters if frame.function else ():
        value = frame.lookup(parameter.name)
        if any(taint.slot in slots for taint in frame.content(value)):
            facts += facts_about(frame, value, ir.Name(parameter.name, 0), cleans)
    return facts


def _cleaned_by_pattern(frame: Frame, guard: Guard, pattern: str) -> int:
    if guard.outcome is False:
        return frame.kinds.safe_without(regexes.characters_removed(pattern))
    return safe_if_matching(frame, pattern, guard.anchored != "search", guard.anchored == "fullmatch")


def safe_if_matching(
    frame: Frame, pattern: str, anchored_start: bool, anchored_end: bool, strict_dollar: bool = False
) -> int:
    """Unless it is strict, `$` lets a final line feed through, which matters only where it ends something."""
    to_the_end = _safe_within(frame, _FINAL_DOLLAR.sub(r"\\Z", pattern), anchored_start, anchored_end)
    if strict_dollar or frame.catalog.strict_dollar:
        return to_the_end
    by_line = frame.kinds.mask(["line-breaks", "command", "code"])
    return to_the_end & ~by_line | _safe_within(frame, pattern, anchored_start, anchored_end)


def _safe_within(frame: Frame, pattern: str, anchored_start: bool, anchored_end: bool) -> int:
    admitted = regexes.characters_admitted(pattern, anchored_start, anchored_end)
    return 0 if admitted is None else frame.kinds.safe_without(_ASCII - admitted)
