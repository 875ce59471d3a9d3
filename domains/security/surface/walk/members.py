"""Read members, and recognise the request's inputs and the caller's identity among them."""

from __future__ import annotations

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import NOTHING_PROVED, Proof, Site
from domains.security.surface.trace import Origin, Source
from domains.security.surface.vocabulary import spelt
from domains.security.surface.walk.meanings import (
    NEXT,
    NOTHING,
    RECORD,
    REQUEST,
    RESPONSE,
    SESSION,
    STORE,
    UNKNOWN,
    Meaning,
    constant,
)
from domains.security.surface.walk.state import Arguments, Walk

CHANNELS = ("route", "query", "body", "cookie", "header", "file")

CALLER = frozenset([Origin(Source.CALLER)])

SETTING = Meaning(origins=frozenset([Origin(Source.SETTING, intact=False)]))

_STAND_INS = {"request": REQUEST, "response": RESPONSE, "next": NEXT, "session": SESSION, "store": STORE}
_LONGEST_NAME = 120


def read(walk: Walk, owner: Meaning, key: str | int) -> Meaning:
    if held := owner.field(key):
        return held
    if key == "length" and owner.fields and owner.truth is not False and not owner.origins:
        return constant(len(owner.fields))
    if owner.constant is None and owner.truth is False:
        return NOTHING
    if isinstance(key, int):
        return replace(owner, fields=None) if owner.query else Meaning(origins=owner.origins)
    words = walk.vocabulary.of_word(key)
    if "throttle" in words:
        walk.mark("throttle")
    name = f"{owner.name}.{key}"[-_LONGEST_NAME:]
    if carried := walk.carried.get(name):
        return _used(walk, _afresh(walk, carried))
    if owner.name == "self" and "store" in walk.vocabulary.of_name(name):
        return Meaning(STORE)
    found = _of_code(walk, owner, key, name) if owner.code else None
    if not owner.origins and _is_plain(found) and "configuration" in walk.vocabulary.of_word(owner.name):
        return replace(found or Meaning(name), name=name, origins=SETTING.origins)
    if found and walk.is_typed and not found.routines and any([each.intact for each in owner.origins]):
        # A declared type says what the field is, and its owner still says where it comes from.
        return replace(_of_data(walk, owner, key, name, words), code=found.code)
    if found:
        return walk.globals.as_repository(found) or found
    if "repository" in words and not owner.origins:
        return Meaning(STORE, subject=spelt(key).rpartition("_")[0])
    if owner.name == REQUEST and not walk.vocabulary.of_name(name):
        return _left_by_guard(walk, name, words)
    if owner.name == SESSION and "session" not in walk.vocabulary.of_name(name):
        return caller(walk, "cookie", key) if words & {"identity", "role"} else Meaning(name)
    if owner.name == STORE:
        return _of_store(walk, owner, key, name)
    member = Meaning(name) if not owner.origins else _of_data(walk, owner, key, name, words)
    return recognised(walk, member) if owner.name != RECORD else member


def _is_plain(value: Meaning | None) -> bool:
    return value is None or not (value.routines or value.code or value.origins or value.fields or value.text)


def _left_by_guard(walk: Walk, name: str, words: frozenset[str]) -> Meaning:
    """Something on the request that the framework does not put there, and that no guard was seen to."""
    if walk.in_handler:
        walk.trace.expected.setdefault(name, walk.entry_site)
    return _used(walk, caller(walk, "", name.rpartition(".")[2])) if "principal" in words else Meaning(name)


def recognised(walk: Walk, value: Meaning) -> Meaning:
    """The value as what its name says that it is, if the framework data lists the name."""
    sorts = walk.vocabulary.of_name(value.name)
    if not sorts:
        return value
    for sort in sorts:
        if sort in _STAND_INS:
            return Meaning(_STAND_INS[sort])
        if sort in CHANNELS:
            if "json-body" in sorts:
                walk.mark("json-body")
            return given(sort, site=walk.site)
    if "caller" in sorts or "cookie-caller" in sorts:
        return _used(walk, caller(walk, "cookie" if "cookie-caller" in sorts else ""))
    if "refusals" in sorts:
        return replace(value, verdict=walk.checks(Proof.REFUSED, Proof.DENIED), truth=True)
    if "setting" in sorts:
        return Meaning(value.name, frozenset([Origin(Source.SETTING)]))
    if "method" in sorts and walk.method:
        return constant(walk.method)
    if "method" in sorts and walk.is_typed:
        walk.mark("asks-method")
    if "location" in sorts:
        walk.mark("location")
        return constant(walk.route) if walk.route else value
    return value


def given(channel: str, name: str = "", site: Site | None = None) -> Meaning:
    """Something that the client sent."""
    origin = Origin(Source.INPUT, spelt(name), channel, site=site if channel == "file" else None)
    return Meaning(origins=frozenset([origin]))


def caller(walk: Walk, channel: str, field: str = "") -> Meaning:
    """The verified identity, or a field of it. That there is one proves something."""
    value = Meaning(origins=frozenset([Origin(Source.CALLER, spelt(field), channel)]), may_be_absent=True)
    return _with_proofs(walk, value, walk.vocabulary.of_word(field), channel, is_whole=not field)


def _with_proofs(
    walk: Walk, value: Meaning, words: frozenset[str], channel: str, is_whole: bool = False
) -> Meaning:
    if "role" in words or (walk.is_typed and "standing" in words):
        return replace(value, if_true=walk.role_checks(channel))
    known, unknown = walk.checks(Proof.AUTHENTICATED, channel=channel), walk.checks(Proof.ANONYMOUS)
    if "anonymous" in words:
        return replace(value, if_true=unknown, if_false=known)
    return replace(
        value, if_true=known, if_false=unknown if is_whole or "identity" in words else NOTHING_PROVED
    )


def _afresh(walk: Walk, carried: Meaning) -> Meaning:
    """What a guard left. A later test of it is to the credit of whoever makes that test."""
    identities = [origin for origin in carried.origins if origin.source is Source.CALLER and origin.intact]
    if not identities or carried.fields:
        return carried
    fresh = caller(walk, min(each.channel for each in identities), min(each.name for each in identities))
    return replace(carried, if_true=fresh.if_true, if_false=fresh.if_false, truth=None)


def _used(walk: Walk, value: Meaning) -> Meaning:
    if walk.in_handler and any([origin.source is Source.CALLER for origin in value.origins]):
        walk.trace.caller_uses.append((walk.entry_site, walk.proved))
    return value


def _of_code(walk: Walk, owner: Meaning, key: str, name: str) -> Meaning | None:
    assert owner.code is not None
    found = walk.globals.member(owner.code, key, walk.scope.path, name)
    if owner.name == "self":
        walk.consulted.add(key)
    if found is None or (owner.name == RECORD and not found.routines):
        return None
    if not found.routines:
        return found if found.code else recognised(walk, found)
    routine = found.routines[0]
    receiver = routine.function.function.receiver if routine.function else ir.Receiver.NONE
    if not receiver or (routine.receiver and not owner.origins and not owner.name):
        return found
    method = replace(found, routines=(replace(routine, receiver=owner),))
    return walk.call(method, Arguments([], {})) if receiver is ir.Receiver.PROPERTY else method


def _of_store(walk: Walk, owner: Meaning, key: str, name: str) -> Meaning:
    """The same store under another handle, one of its tables, or a column."""
    if "store" in walk.vocabulary.of_name(name):
        return replace(owner, code=None)
    if owner.is_in_memory:
        return UNKNOWN
    if owner.subject:
        return Meaning(f"%column.{key}")
    return Meaning(STORE, subject=key)


def _of_data(walk: Walk, owner: Meaning, key: str, name: str, words: frozenset[str]) -> Meaning:
    if "size" in words:
        return Meaning(if_true=owner.if_true, if_false=owner.if_false)
    if "envelope" in words:
        return replace(owner, fields=None, truth=None)
    origins = frozenset([_field_of(origin, spelt(key)) for origin in owner.origins])
    if owner.query:
        owner.query.fields_read.add(spelt(key))
    member = Meaning(name, origins, if_true=owner.if_true)
    for origin in origins:
        if origin.source is Source.CALLER and origin.intact and not _is_looked_up(owner):
            member = replace(member, may_be_absent=True)
            return _with_proofs(walk, member, words, origin.channel)
    if "role" in words and any([origin.source is Source.CALLER for origin in origins]) and owner.query:
        return replace(member, if_true=member.if_true | walk.checks(Proof.AUTHORIZED, about=origins))
    if all([origin.channel == "route" and origin.intact for origin in origins]) and not _is_named(owner):
        return replace(member, truth=True)
    sources = [origin.source for origin in origins if origin.intact and origin.channel != "route"]
    is_loose = Source.INPUT in sources or Source.SETTING in sources
    return replace(member, may_be_absent=is_loose or (bool(owner.query) and "credential" in words))


def _is_named(value: Meaning) -> bool:
    return any([origin.name for origin in value.origins])


def _is_looked_up(owner: Meaning) -> bool:
    """Whether it is a record that the client picked, even if only from among the caller's own."""
    return owner.query is not None and any([origin.source is Source.INPUT for origin in owner.origins])


def _field_of(origin: Origin, name: str) -> Origin:
    if origin.source is Source.FAST_DIGEST or (origin.name and not origin.intact):
        return origin
    if origin.source is Source.INPUT and origin.name == "file":
        # A form's field of this name holds an upload.
        return origin._replace(name=name, channel="file")
    if origin.source is Source.INPUT:
        # Whatever parsed or validated a whole body gives back its fields.
        return origin._replace(name=name, intact=True)
    return origin._replace(name=name) if origin.intact else origin
