"""Operations that reach code by a name or a class that is itself a value."""

from __future__ import annotations

from contract.code import ir
from domains.security.taint import containers
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, FunctionRef, Instance, ModuleRef
from domains.security.taint.schema import Flow
from domains.security.taint.types import instances_of
from domains.security.taint.values import (
    EMPTY_MAPPING,
    HOLE,
    UNKNOWN,
    Value,
    holding,
    join_all,
    loosened,
    tainted,
)

# Past this many, a name that could be anything says nothing about where a call goes.
_MOST_UNPREFIXED = 12


def get_member(
    frame: Frame,
    _flow: Flow,
    call: Invocation,
    owner: Value | None,
    name: Value | None,
    default: Value | None,
) -> Value:
    """The member of that name or, if only its start is known, every member that starts so."""
    owner, name = owner or UNKNOWN, name or UNKNOWN
    found = [loosened(default)] if default else []
    for form in name.forms:
        prefix, hole, _ = form.partition(HOLE)
        if not hole:
            found.append(frame.member(owner, form, call.at))
            continue
        found.append(containers.any_value(owner))
        for referent in owner.referents:
            names = [member for member in _defined_in(frame, referent) if member.startswith(prefix)]
            if prefix or len(names) <= _MOST_UNPREFIXED:
                one = holding(Value(referents=(referent,)), owner.fields, owner.rest)
                found += [frame.member(one, member, call.at) for member in names]
    return join_all(found)


def variables(frame: Frame, _flow: Flow, _call: Invocation) -> Value:
    """The running function's variables, by name."""
    return containers.mapping({name: value for name, value in frame.variables.items() if name.isidentifier()})


def _defined_in(frame: Frame, referent: object) -> list[str]:
    """The names of its own functions and classes."""
    if isinstance(referent, ModuleRef) and frame.engine.program.has(referent.path):
        module = frame.engine.program.module_in_parts(referent.path)
        names = [definition.symbol for definition in (*module.functions, *module.classes)]  # type: ignore[attr-defined]
        return [name for name in names if name in module.namespace.bindings]
    if isinstance(referent, Instance | ClassRef):
        own = referent.of if isinstance(referent, Instance) else referent
        return [name for name in frame.engine.classes.method_names(own) if not name.startswith("__")]
    return []


def import_module(frame: Frame, _flow: Flow, _call: Invocation, name: Value | None) -> Value:
    found = []
    for form in (name or UNKNOWN).forms:
        prefix, hole, _ = form.partition(HOLE)
        if hole:
            modules = frame.engine.program.resolver(frame.language).starting_with(prefix, frame.path)
            found.append(Value(referents=tuple(map(ModuleRef, modules))))
        else:
            found.append(frame.engine.names.imported(frame, form))
    return join_all(found)


def instance(_frame: Frame, _flow: Flow, _call: Invocation, source: Value | None) -> Value:
    """An object of the given class, or one of the objects of the given collection."""
    if source and source.rest:
        return source.rest
    return instances_of(
        Value(referents=tuple(r for r in (source or UNKNOWN).referents if isinstance(r, ClassRef)))
    )


def bean_property(
    frame: Frame, _flow: Flow, call: Invocation, owner: Value | None, name: Value | None
) -> Value:
    """What a page reads by a name: the result of a getter or of a record's accessor, or else a field."""
    key, owner = (name or UNKNOWN).text or "", owner or UNKNOWN
    for member in (f"get{key[:1].upper()}{key[1:]}", key):
        found = frame.member(owner, member, call.at)
        if any(isinstance(referent, FunctionRef) for referent in found.referents):
            return frame.call(found, Invocation(call.at))
    return found


def is_instance(
    frame: Frame, _flow: Flow, _call: Invocation, value: Value | None, kind: Value | None
) -> Value:
    """False for an object that was seen to be made of another class. Nothing else is settled."""
    wanted = [referent for referent in (kind or UNKNOWN).referents if isinstance(referent, ClassRef)]
    if not (wanted and value and value.referents) or value.taints:
        return UNKNOWN
    is_other = all(
        isinstance(each, Instance)
        and each.exact
        and set(wanted).isdisjoint(frame.engine.classes.lineage(each.of))
        for each in value.referents
    )
    return Value(constant=False) if is_other else UNKNOWN


def declared_keys(frame: Frame, _flow: Flow, call: Invocation, model: Value | None) -> Value:
    """A model's data. Its keys are the class's own, unless the class lets the sender add others."""
    model = model or UNKNOWN
    content = tainted(frame.content(model))
    options = [
        frame.engine.classes.attribute(referent.of, name)
        for referent in model.referents
        if isinstance(referent, Instance)
        for name in ("model_config", "Config", ir.CLASS_OPTIONS)
    ]
    extras = [each.field("extra") or frame.member(each, "extra", call.at) for each in options if each]
    is_open = any(extra.constant == "allow" for extra in extras)
    return content if is_open or not content.taints else holding(EMPTY_MAPPING, None, content)


def checked_fields(frame: Frame, _flow: Flow, _call: Invocation, form: Value | None) -> Value:
    """A form's data, in which the fields that it declares as numbers, choices and the like are clean."""
    classes = frame.engine.classes
    names = [
        name
        for referent in (form or UNKNOWN).referents
        if isinstance(referent, Instance)
        for name in classes.attribute_names(referent.of)
        if classes.enforced_by(classes.attribute(referent.of, name) or UNKNOWN, frame)
        == frame.kinds.injection
    ]
    return containers.mapping(dict.fromkeys(names, UNKNOWN))
