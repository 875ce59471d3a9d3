"""Read and write the members of a value."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.taint import containers, library, screening, strain
from domains.security.taint.catalog import ANY, Api
from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.referents import ClassRef, Foreign, FunctionRef, Instance, ModuleRef, Referent
from domains.security.taint.taints import merge
from domains.security.taint.types import typed
from domains.security.taint.values import (
    CHECKED,
    FOREIGN_CODE,
    FOREIGN_OBJECT,
    RECEIVER,
    UNKNOWN,
    Key,
    Value,
    blurred,
    computed,
    holding,
    join,
    join_all,
    loosened,
    map_taints,
    unkeyed,
    with_field,
)

# The member of a library's field type that says what reading the field from an object gives.
_FIELD_VALUE = "%value"
# A module that exports one thing is that thing's default export too.
_DEFAULT_EXPORT = "default"


def read(frame: Frame, owner: Value, key: Key, at: ir.Span, place: ir.Expression | None = None) -> Value:
    if owner.fields and (held := owner.fields.get(f"{CHECKED}{key}") or owner.fields.get(key)):
        return loosened(held) if frame.language.explicit_receiver else bound(frame, loosened(held), owner, at)
    if isinstance(key, int):
        if owner.text is not None and -len(owner.text) <= key < len(owner.text):
            return computed(owner.text[key], [owner])
        return loosened(containers.at_key(owner, key))
    found = [value for referent in owner.referents if (value := _of(frame, owner, referent, key, at, place))]
    if found:
        return found[0] if len(found) == 1 else join_all(found)
    if key == _DEFAULT_EXPORT and owner.referents and not frame.language.explicit_receiver:
        return owner
    api = frame.catalog.any_object.members.get(key)
    usual = (
        loosened(unkeyed(owner))
        if owner.taints or owner.rest
        else FOREIGN_OBJECT
        if _is_foreign(owner)
        else UNKNOWN
    )
    if api and api.read:
        return library.apply(frame, api.read, Invocation(at, receiver=owner, receiver_place=place), usual)
    return usual


def as_owner_of(frame: Frame, owner: Value, name: str) -> Value:
    """With only the taints that a field inherits. That of a text is blurred, since a text has no fields."""
    whole = frame.kinds.masks["as-a-whole"]
    if any([taint.live & whole for taint in owner.taints + (owner.rest or UNKNOWN).taints]):
        owner = map_taints(owner, lambda taint: None if taint.live & whole else taint)
    text, structure = frame.kinds.masks["plain-text"], frame.kinds.masks["structure"]
    texts = tuple(
        [taint for taint in owner.taints if taint.live & (text | structure) == text and not taint.guesses]
    )
    if not texts or owner.field(name) or any(_has_fields(referent) for referent in owner.referents):
        return owner
    return replace(owner, taints=merge(tuple([t for t in owner.taints if t not in texts]), blurred(texts)))


def _has_fields(referent: Referent) -> bool:
    return isinstance(referent, Instance) or (isinstance(referent, Api) and not referent.scalar)


def _is_foreign(owner: Value) -> bool:
    return any([isinstance(referent, Api | Foreign) for referent in owner.referents])


def _of(
    frame: Frame, owner: Value, referent: Referent, name: str, at: ir.Span, place: ir.Expression | None
) -> Value | None:
    if isinstance(referent, Instance):
        return _of_instance(frame, owner, referent.of, name, at)
    if isinstance(referent, Api):
        if api := referent.member(name):
            member = of_library(frame, api, owner, at, place)
            return screening.as_screened(frame, owner, name, member) if owner.fields else member
        is_known = referent.is_type or referent.call or owner.is_tainted or name == _DEFAULT_EXPORT
        return None if is_known else _foreign_member(name)
    if isinstance(referent, ModuleRef):
        value = frame.engine.names.member_of(referent, name, frame.language)
        if value is None and (exported := frame.engine.names.in_module(referent.path, ir.EXPORTS)):
            return (
                exported
                if name == _DEFAULT_EXPORT and not exported.field(name)
                else read(frame, exported, name, at)
            )
        return value
    if isinstance(referent, ClassRef):
        return _of_class(frame, owner, referent, name, at)
    return _foreign_member(name) if referent is Foreign.CODE else None


def _foreign_member(name: str) -> Value:
    """A name in capitals is a setting or a constant, whose methods are those of any text or path."""
    return FOREIGN_OBJECT if len(name) > 3 and name.isupper() else FOREIGN_CODE


def of_library(
    frame: Frame, api: Api, owner: Value, at: ir.Span, place: ir.Expression | None = None
) -> Value:
    if api.read is None:
        return api.value
    usual = api.value if api.members or api.call or api.base else UNKNOWN
    return library.apply(frame, api.read, Invocation(at, receiver=owner, receiver_place=place), usual)


def _of_class(frame: Frame, owner: Value, own: ClassRef, name: str, at: ir.Span) -> Value | None:
    classes = frame.engine.classes
    value = classes.attribute(own, name)
    if value and any(isinstance(referent, FunctionRef) for referent in value.referents):
        takes_class = any(
            isinstance(r, FunctionRef) and r.function.receiver is ir.Receiver.CLASS for r in value.referents
        )
        return with_field(value, RECEIVER, Value(referents=(own,))) if takes_class else value
    api = classes.inherited(own, name)
    if api is None:
        return value or (FOREIGN_OBJECT if classes.is_open(own) else None)
    inherited = of_library(frame, api, owner, at)
    if api.is_type:
        # A manager or a query that is read from a class holds objects of that class.
        inherited = holding(inherited, None, Value(referents=(Instance(own),)))
    return join(value, inherited) if value else inherited


def _of_instance(frame: Frame, owner: Value, own: ClassRef, name: str, at: ir.Span) -> Value | None:
    classes = frame.engine.classes
    value = classes.attribute(own, name)
    if value and any([isinstance(referent, FunctionRef) for referent in value.referents]):
        return bound(frame, value, owner, at)
    if value is None and (embedded := _embedded_with(frame, owner, own, name)):
        return read(frame, embedded, name, at)
    found = [_through_descriptor(frame, value, at)] if value else []
    if frame.strain < strain.GLANCE and (written := classes.written_field(own, name)):
        found.append(written)
    if api := classes.inherited(own, name):
        found.append(of_library(frame, api, owner, at))
        if value is None:
            return join_all(found)
    declared = classes.declared_field(own, name)
    if owner.taints or owner.rest:
        enforced = classes.enforced_by(join(declared, value) if value else declared, frame)
        found.append(_validated(frame, own, name, frame.kinds.cleaned(unkeyed(owner), enforced), at))
    if not found and declared is UNKNOWN:
        return None
    return typed(join_all(found), declared)


def _embedded_with(frame: Frame, owner: Value, own: ClassRef, name: str) -> Value | None:
    """A base that is held whole under its own name, as Go embeds one, if it declares this field."""
    for base in frame.engine.classes.lineage(own)[1:] if owner.fields else ():
        if isinstance(base, ClassRef) and name in base.definition.fields:
            return owner.field(base.definition.name)
    return None


def _validated(frame: Frame, own: ClassRef, name: str, value: Value, at: ir.Span) -> Value:
    """A field of a model, as the class's own validators of it leave it."""
    for validator in frame.engine.classes.validators(own, name, frame) if value.taints else ():
        method = bound(frame, validator, Value(referents=(Instance(own),)), at)
        value = frame.call(method, Invocation(at, [value]))
        frame.is_live = True
    return value


def _through_descriptor(frame: Frame, value: Value, at: ir.Span) -> Value:
    for api in frame.engine.classes.library_types(value):
        if descriptor := api.members.get(_FIELD_VALUE) or (api.base and api.base.member(_FIELD_VALUE)):
            return of_library(frame, descriptor, value, at)
    return value


def bound(frame: Frame, value: Value, owner: Value, at: ir.Span) -> Value:
    """A function as read from an object: a method knows its receiver, and a property is called."""
    receiver = next(
        (r.function.receiver for r in value.referents if isinstance(r, FunctionRef)), ir.Receiver.NONE
    )
    if receiver is ir.Receiver.NONE or value.field(RECEIVER):
        return value
    if receiver is ir.Receiver.CLASS:
        owner = Value(referents=tuple(r.of if isinstance(r, Instance) else r for r in owner.referents))
    method = with_field(value, RECEIVER, owner)
    return frame.call(method, Invocation(at)) if receiver is ir.Receiver.PROPERTY else method


def by_its_name(frame: Frame, value: Value, name: Key | None, at: ir.Span, is_member: bool) -> Value:
    """Add the taint that a value has for what it is called, as a `password` has."""
    if not isinstance(name, str) or not (words := frame.catalog.words[name]):
        return value
    if (
        value.weight > 1
        or value.truth is not None
        or any(isinstance(r, FunctionRef | ClassRef | Instance | ModuleRef) for r in value.referents)
    ):
        return value
    for word in words:
        labels = {taint.label for taint in value.taints}
        # What the request itself carries is no secret of the server's.
        is_servers = is_member and "input" not in labels
        if word.label and word.label not in labels and (is_servers or not word.members_only):
            taints = frame.source(word.label, at, f"`{name}` is a secret, going by its name")
            value = replace(value, taints=merge(value.taints, taints))
    return value


def note_write(frame: Frame, owner: Value, key: Value, value: Value, at: ir.Span) -> None:
    """Apply the models' rows for assigning to a member. The value is argument 0, and the key argument 1."""
    name = key.text or ANY
    apis = [api.member(name) for api in frame.engine.classes.library_types(owner)]
    for api in (
        filter(None, apis)
        if any(api and api.write for api in apis)
        else [frame.catalog.any_object.member(name)]
    ):
        if api and api.write:
            library.apply(frame, api.write, Invocation(at, [value, key], receiver=owner))
