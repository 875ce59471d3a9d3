"""The behaviours that a model can name where rows alone cannot say what a call does.

Each takes the values that the row's `using` picks, with None for one that the call does not pass.
"""

from __future__ import annotations

from collections.abc import Callable

from domains.security.taint import (
    builders,
    callbacks,
    containers,
    guards,
    reflection,
    regexes,
    rendering,
    settings,
    text,
    validation,
)
from domains.security.taint.frame import Frame
from domains.security.taint.guards import safe_if_matching
from domains.security.taint.invocation import Invocation
from domains.security.taint.schema import Flow
from domains.security.taint.taints import Taints, merge
from domains.security.taint.values import (
    EMPTY_MAPPING,
    HOLE,
    NOTHING,
    UNKNOWN,
    Shape,
    Value,
    computed,
    join,
    join_all,
    loosened,
    tainted,
    with_field,
)

Operand = Value | None


def _changed(frame: Frame, flow: Flow, call: Invocation, container: Value) -> Value:
    """The first operand has been changed in place."""
    if place := call.place_of(flow.using[0]):
        frame.write_back(place, container)
    return container


def _append(frame: Frame, flow: Flow, call: Invocation, owner: Operand, element: Operand) -> Value:
    return _changed(frame, flow, call, containers.appended(owner or UNKNOWN, element or UNKNOWN))


def _extend(frame: Frame, flow: Flow, call: Invocation, owner: Operand, more: Operand) -> Value:
    return _changed(frame, flow, call, containers.extended(owner or UNKNOWN, more or UNKNOWN))


def _with_more(_frame: Frame, _flow: Flow, call: Invocation, start: Operand) -> Value:
    """A new sequence: the first argument's elements, and then the other arguments."""
    longer = containers.extended(start or UNKNOWN, containers.sequence(call.arguments[1:]))
    return containers.extended(longer, containers.sequence_of(call.more)) if call.more else longer


def _reorder(frame: Frame, flow: Flow, call: Invocation, owner: Operand, added: Operand = None) -> Value:
    return _changed(frame, flow, call, containers.unordered(owner or UNKNOWN, [added] if added else []))


def _update(frame: Frame, flow: Flow, call: Invocation, owner: Operand, *others: Operand) -> Value:
    return _changed(frame, flow, call, _overlaid(owner or UNKNOWN, others))


def _mapping(_frame: Frame, _flow: Flow, _call: Invocation, *others: Operand) -> Value:
    return _overlaid(EMPTY_MAPPING, others)


def _overlaid(owner: Value, others: tuple[Operand, ...]) -> Value:
    for other in filter(None, others):
        if other.shape is Shape.SEQUENCE:
            pair = containers.any_value(other)
            owner = containers.stored(
                owner, tainted(containers.at_key(pair, 0).taints), containers.at_key(pair, 1)
            )
        else:
            owner = containers.updated(owner, other)
    return owner


def _get(
    frame: Frame, _flow: Flow, call: Invocation, owner: Operand, key: Operand, default: Operand = None
) -> Value:
    owner = owner or UNKNOWN
    found = (
        frame.member(owner, key.key, call.at) if key and key.key is not None else containers.any_value(owner)
    )
    return join(loosened(found), loosened(default or NOTHING))


def _set(frame: Frame, flow: Flow, call: Invocation, owner: Operand, *keys_and_value: Operand) -> Value:
    """Store under one key, or under several that nest."""
    *keys, value = (operand or UNKNOWN for operand in keys_and_value)
    return _changed(frame, flow, call, _stored_under(owner or UNKNOWN, keys, value))


def _stored_under(owner: Value, keys: list[Value], value: Value) -> Value:
    if len(keys) > 1:
        value = _stored_under(_element(owner, keys[0]), keys[1:], value)
    return containers.stored(owner, keys[0], value)


def _element(owner: Value, key: Value) -> Value:
    return containers.any_value(owner) if key.key is None else containers.at_key(owner, key.key)


def _at(frame: Frame, _flow: Flow, call: Invocation, owner: Operand, key: Operand) -> Value:
    owner = owner or UNKNOWN
    return (
        frame.member(owner, key.key, call.at) if key and key.key is not None else containers.any_value(owner)
    )


def _get_nested(_frame: Frame, _flow: Flow, _call: Invocation, owner: Operand, *keys: Operand) -> Value:
    value = owner or UNKNOWN
    for key in keys:
        value = _element(value, key or UNKNOWN)
    return loosened(value)


def _set_default(
    frame: Frame, flow: Flow, call: Invocation, owner: Operand, key: Operand, value: Operand
) -> Value:
    result = _get(frame, flow, call, owner, key, value)
    _set(frame, flow, call, owner, key, result)
    return result


def _pop(
    frame: Frame, flow: Flow, call: Invocation, owner: Operand, key: Operand, default: Operand = None
) -> Value:
    owner = owner or UNKNOWN
    items, position = containers.items_of(owner), key.constant if key else -1
    if items and isinstance(position, int) and -len(items) <= position < len(items):
        taken = items.pop(position)
        _changed(frame, flow, call, containers.sequence(items))
        return loosened(taken)
    if owner.shape is Shape.SEQUENCE:
        _reorder(frame, flow, call, owner)
    return _get(frame, flow, call, owner, key, default)


def _elements(_frame: Frame, _flow: Flow, _call: Invocation, source: Operand) -> Value:
    """A new sequence of what a loop over the operand would yield."""
    return containers.sequence_of(containers.any_element(source)) if source else containers.sequence([])


def _flatten(_frame: Frame, _flow: Flow, _call: Invocation, *lists: Operand) -> Value:
    """A sequence of the lists' elements, in which each element that is a list gives way to its own."""
    found = []
    for element in (
        part for each in lists if each for part in containers.items_of(each) or [containers.any_value(each)]
    ):
        if element.shape is not Shape.SEQUENCE:
            found.append(element)
        if element.shape is Shape.SEQUENCE or (element.rest and not element.fields):
            found.append(containers.any_value(element))
    return containers.sequence_of(join_all(found))


def _tuple(_frame: Frame, _flow: Flow, _call: Invocation, *items: Operand) -> Value:
    return containers.sequence([item or UNKNOWN for item in items])


def _concatenate(frame: Frame, _flow: Flow, _call: Invocation, *parts: Operand) -> Value:
    return text.concatenate(frame, list(filter(None, parts)))


def _format(frame: Frame, _flow: Flow, call: Invocation, template: Operand) -> Value:
    return text.brace_format(frame, template or UNKNOWN, call)


def _percent_format(frame: Frame, _flow: Flow, call: Invocation, template: Operand) -> Value:
    """A message and the arguments after it, as logging takes them."""
    elsewhere = -1 if template is call.receiver else len(call.arguments)
    position = next(
        (index for index, argument in enumerate(call.arguments) if argument is template), elsewhere
    )
    values = call.arguments[position + 1 :] + ([call.more] if call.more else [])
    if not values or not template:
        return template or UNKNOWN
    return text.percent_format(
        frame, template, values[0] if values[0].shape is Shape.MAPPING else containers.sequence(values)
    )


def _append_format(frame: Frame, flow: Flow, call: Invocation, builder: Operand, template: Operand) -> Value:
    return builders.append_text(frame, flow, call, builder, _percent_format(frame, flow, call, template))


def _join(frame: Frame, _flow: Flow, _call: Invocation, separator: Operand, items: Operand) -> Value:
    separator, items = separator or UNKNOWN, items or UNKNOWN
    in_order = containers.items_of(items)
    if in_order is None:
        # Any element may come first, so the separator protects none of them.
        return text.concatenate(
            frame, [tainted(frame.content(containers.any_element(items))), separator, UNKNOWN]
        )
    return text.concatenate(frame, [part for item in in_order for part in (separator, item)][1:])


def _replace(
    frame: Frame, _flow: Flow, _call: Invocation, whole: Operand, old: Operand, new: Operand
) -> Value:
    """Replacing every occurrence of one character takes it out, or escapes it."""
    removed = old.text if old and old.text and len(old.text) == 1 else ""
    return _without(frame, whole or UNKNOWN, frozenset(removed), new)


def _substitute(
    frame: Frame, _flow: Flow, _call: Invocation, whole: Operand, pattern: Operand, new: Operand
) -> Value:
    removed = regexes.characters_removed(pattern.text) if pattern and pattern.text else frozenset()
    return _without(frame, whole or UNKNOWN, removed, new)


def _without(frame: Frame, whole: Value, removed: frozenset[str], new: Operand) -> Value:
    kept = frame.kinds.cleaned(tainted(frame.content(whole)), frame.kinds.safe_without(removed))
    if new is None or not new.is_tainted:
        return kept
    return Value(merge(kept.taints, text.concatenate(frame, [whole, new]).taints))


def _same_text(frame: Frame, _flow: Flow, _call: Invocation, whole: Operand) -> Value:
    """A conversion that leaves the text as it reads, such as encoding it."""
    if whole is None:
        return UNKNOWN
    if whole.text is not None:
        return whole
    return Value(frame.content(whole), texts=whole.texts, views=whole.views)


def _matched(frame: Frame, _flow: Flow, _call: Invocation, whole: Operand, pattern: Operand) -> Value:
    """What a regular expression picks out of a text holds only characters that the expression admits."""
    part = tainted(frame.content(whole or UNKNOWN))
    return (
        frame.kinds.cleaned(part, safe_if_matching(frame, pattern.text, True, True))
        if pattern and pattern.text
        else part
    )


def _words(frame: Frame, _flow: Flow, _call: Invocation, line: Operand) -> Value:
    """A command line split into arguments. A first word that is written out names the program."""
    line = line or UNKNOWN
    others = containers.sequence_of(tainted(frame.content(line)))
    programs = [form.partition(" ")[0] for form in line.forms]
    if any(HOLE in program for program in programs):
        return others
    return with_field(others, 0, join_all(Value(constant=program) for program in programs))


def _unsure(_frame: Frame, _flow: Flow, _call: Invocation) -> Value:
    """Beside `gives`, says that the result may also be anything else."""
    return UNKNOWN


def _assume(frame: Frame, _flow: Flow, _call: Invocation, test: Operand) -> Value:
    """The call returns only if the test holds."""
    guards.assume(frame, test.if_true if test else ())
    return UNKNOWN


def _length(_frame: Frame, _flow: Flow, _call: Invocation, whole: Operand) -> Value:
    return computed(len(whole.text), [whole]) if whole and whole.text is not None else UNKNOWN


def _path(frame: Frame, _flow: Flow, call: Invocation, *_viewed: Operand) -> Value:
    """The arguments joined as a path, in which any of them may start afresh from the root."""
    parts = [part for argument in call.everything() for part in (Value(constant="/"), argument)][1:]
    whole = text.concatenate(frame, [Value(texts=part.forms) for part in parts])
    taints: Taints = ()
    for part in parts:
        taints = merge(taints, frame.content(part))
    return Value(taints, texts=whole.texts)


OPERATIONS: dict[str, Callable[..., Value]] = {
    "append": _append,
    "extend": _extend,
    "with-more": _with_more,
    "reorder": _reorder,
    "update": _update,
    "mapping": _mapping,
    "get": _get,
    "get-nested": _get_nested,
    "set": _set,
    "set-default": _set_default,
    "pop": _pop,
    "elements": _elements,
    "flatten": _flatten,
    "tuple": _tuple,
    "concatenate": _concatenate,
    "append-text": builders.append_text,
    "append-format": _append_format,
    "new-text": builders.new_text,
    "at": _at,
    "setting": settings.look_up,
    "format": _format,
    "percent-format": _percent_format,
    "join": _join,
    "replace": _replace,
    "substitute": _substitute,
    "same-text": _same_text,
    "matched": _matched,
    "words": _words,
    "unsure": _unsure,
    "length": _length,
    "assume": _assume,
    "path": _path,
    "invoke": callbacks.invoke,
    "forward": callbacks.forward,
    "emit": callbacks.emit,
    "listen": callbacks.listen,
    "partial": callbacks.partial,
    "bind": callbacks.bind,
    "call-on": callbacks.call_on,
    "apply-on": callbacks.apply_on,
    "every": callbacks.every,
    "some": callbacks.some,
    "filter": callbacks.kept_by,
    "fold": callbacks.fold,
    "extend-schema": validation.extend,
    "promise": callbacks.promise,
    "scalar-field": validation.scalar_field,
    "check": validation.check,
    "intersect-schemas": validation.intersect,
    "validate": validation.validate,
    "get-member": reflection.get_member,
    "import": reflection.import_module,
    "instance": reflection.instance,
    "variables": reflection.variables,
    "property": reflection.bean_property,
    "is-instance": reflection.is_instance,
    "declared-keys": reflection.declared_keys,
    "checked-fields": reflection.checked_fields,
    "render": rendering.render_escaped,
    "render-page": rendering.render_page,
    "render-view": rendering.render_view,
    "render-raw": rendering.render_raw,
}
