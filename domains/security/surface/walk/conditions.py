"""Work out what a comparison proves, and what a test that nothing explains must mean for its effect."""

from __future__ import annotations

from msgspec.structs import replace

from domains.security.surface.checks import GUARDING, NOTHING_PROVED, Checks, Fault, Proof, proves
from domains.security.surface.trace import Comparison, Origins, Source, comes_from, inputs_in
from domains.security.surface.walk import members
from domains.security.surface.walk.meanings import NO_ORIGINS, SESSION, Meaning, constant, derived
from domains.security.surface.walk.state import Walk
from domains.security.taint.values import NO_CONSTANT

READING_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})


def negation(value: Meaning) -> Meaning:
    truth = None if value.truth is None else not value.truth
    return Meaning(origins=value.origins, truth=truth, if_true=value.if_false, if_false=value.if_true)


def truth_of(value: Meaning) -> Meaning:
    return negation(negation(value))


def sorts_of(walk: Walk, origins: Origins, source: Source = Source.INPUT) -> set[str]:
    """What the names of a value's origins say that it is."""
    of_word = walk.vocabulary.of_word
    return {sort for origin in origins if origin.source is source for sort in of_word(origin.name)}


def is_credential(walk: Walk, origins: Origins) -> bool:
    """Whether it is a secret that the client presents, such as a key, a token or a signature."""
    sorts = sorts_of(walk, origins)
    return "credential" in sorts and "csrf" not in sorts


def credential_channel(origins: Origins) -> str:
    return "cookie" if any([origin.channel == "cookie" for origin in origins]) else "token"


def as_test(walk: Walk, value: Meaning) -> Meaning:
    """Note that a value's truth is asked for."""
    if value.awaited:
        result, proved = value.awaited
        walk.note_lapse(Fault.NOT_AWAITED, proved | result.if_true | result.if_false)
        return Meaning(truth=True)
    if not value.origins:
        return value
    walk.tested.update([(origin.source, origin.name) for origin in value.origins if origin.intact])
    sent = [origin for origin in inputs_in(value.origins) if origin.intact]
    if sent and "role" in sorts_of(walk, frozenset(sent)) and not value.if_false:
        walk.trace.comparisons.append(Comparison(walk.site, value.origins, NO_ORIGINS, (), walk.proved))
        return replace(value, if_true=value.if_true | walk.checks(Proof.CLAIMED_ROLE))
    return value


def equality(walk: Walk, left: Meaning, right: Meaning) -> Meaning:
    if left.constant is not NO_CONSTANT and right.constant is NO_CONSTANT:
        left, right = right, left
    if left.constant is not NO_CONSTANT and left.truth is not None and right.truth is not None:
        return constant(left.constant == right.constant)
    if right.constant is None or right.constant is False or right.constant == "":
        absent = negation(as_test(walk, left))
        return absent if right.constant is None or absent.truth is False else replace(absent, truth=None)
    if right.constant is True:
        return truth_of(as_test(walk, left))
    if left.name.startswith("%column."):
        return Meaning(origins=right.origins, fields={left.name.rpartition(".")[2]: right})
    return _compared(walk, left, right)


def membership(walk: Walk, item: Meaning, collection: Meaning) -> Meaning:
    if item.text is not None and (collection.name == SESSION or collection.field(item.text)):
        return truth_of(members.read(walk, collection, item.text))
    choices = [each.constant for each in collection.items()]
    if item.text is not None and item.truth is not None and all(isinstance(each, str) for each in choices):
        return constant(item.text in (choices if collection.fields else choices[0]))  # type: ignore[operator]
    if item.text is not None and not comes_from(collection.origins, Source.CALLER):
        return derived([collection])
    return _compared(walk, item, collection) if item.text is None else _compared(walk, collection, item)


def _compared(walk: Walk, left: Meaning, right: Meaning) -> Meaning:
    texts = tuple([each.text for each in right.items() if each.text is not None])
    if "method" in walk.vocabulary.of_name(left.name) and texts:
        return _of_method(walk, {text.upper() for text in texts})
    if not (left.origins or right.origins):
        return derived([])
    comparison = Comparison(
        walk.site, left.origins, right.origins, texts, walk.proved, _may_be_absent(walk, left, right)
    )
    walk.trace.comparisons.append(comparison)
    result = derived([left, right])
    for one, other in ((left, right), (right, left)):
        if_true, if_false = _proofs(walk, one, other, comparison)
        if if_true or if_false:
            return replace(result, if_true=if_true, if_false=if_false)
    if inputs_in(left.origins) and inputs_in(right.origins):
        return replace(result, if_true=walk.checks(Proof.LINKED, about=result.origins))
    return result


def _of_method(walk: Walk, methods: set[str]) -> Meaning:
    reading, writing = walk.checks(Proof.READING_METHOD), walk.checks(Proof.WRITING_METHOD)
    if methods <= READING_METHODS:
        return Meaning(if_true=reading, if_false=writing if "GET" in methods else NOTHING_PROVED)
    return Meaning(if_true=writing if methods.isdisjoint(READING_METHODS) else NOTHING_PROVED)


def _may_be_absent(walk: Walk, *sides: Meaning) -> bool:
    return all(
        side.may_be_absent
        and walk.tested.isdisjoint([origin[:2] for origin in side.origins if origin.intact])
        for side in sides
    )


def _proofs(walk: Walk, one: Meaning, other: Meaning, comparison: Comparison) -> tuple[Checks, Checks]:
    """What it proves that `one` equals `other`, and that it does not."""
    sorts = set() if comes_from(one.origins, Source.RECORD) else sorts_of(walk, one.origins)
    is_clients = any([origin.intact for origin in inputs_in(other.origins)])
    is_number = isinstance(other.constant, int | float)
    if "csrf" in sorts:
        walk.mark("csrf-protection")
    elif "password" in sorts and not is_clients and not is_number:
        return password_proofs(walk, comparison)
    elif "credential" in sorts and not is_clients and not is_number and not _is_scheme(other):
        channel = credential_channel(one.origins)
        return walk.checks(Proof.AUTHENTICATED, Proof.AUTHORIZED, channel=channel), NOTHING_PROVED
    identities = [origin for origin in one.origins if origin.source is Source.CALLER]
    if identities and comes_from(one.origins - frozenset(identities), Source.INPUT) <= bool(other.origins):
        if inputs_in(other.origins) or comes_from(other.origins, Source.RECORD):
            return walk.checks(Proof.AUTHORIZED, about=one.origins | other.origins), NOTHING_PROVED
        words = {sort for text in comparison.constants for sort in walk.vocabulary.of_word(text)}
        if "lowly" in words:
            return NOTHING_PROVED, walk.checks(Proof.AUTHORIZED, Proof.ROLE)
        if "role" in words | sorts_of(walk, one.origins, Source.CALLER):
            return walk.role_checks(identities[0].channel), NOTHING_PROVED
        return one.if_true, NOTHING_PROVED
    if identities and "role" in sorts_of(walk, one.origins, Source.RECORD):
        return walk.checks(Proof.AUTHORIZED, about=one.origins), NOTHING_PROVED
    if "username" in sorts and not is_clients:
        return NOTHING_PROVED, walk.checks(Proof.NO_ACCOUNT)
    return NOTHING_PROVED, NOTHING_PROVED


def _is_scheme(value: Meaning) -> bool:
    return value.text is not None and value.text.strip().lower() in ("bearer", "basic", "token", "string")


def password_proofs(walk: Walk, comparison: Comparison) -> tuple[Checks, Checks]:
    walk.trace.password_checks.append(comparison._replace(site=walk.entry_site))
    return walk.checks(Proof.AUTHENTICATED, channel="password"), walk.checks(Proof.WRONG_PASSWORD)


def proved_by_denial(walk: Walk, test: Meaning, denied_on: bool) -> Checks:
    """One side of a test denies access. If it is not known what the test asks, passing it is a guard."""
    if any(check.proof in GUARDING for check in test.proofs(not denied_on)):
        return NOTHING_PROVED
    if turned_away := frozenset(check for check in test.proofs(denied_on) if check.proof in GUARDING):
        walk.note_lapse(Fault.INVERTED, turned_away)
        return NOTHING_PROVED
    if comes_from(test.origins, Source.CALLER):
        proof = Proof.AUTHORIZED if proves(walk.proved, Proof.AUTHENTICATED) else Proof.AUTHENTICATED
        return walk.checks(proof, about=test.origins)
    is_examined = not any(origin.intact for origin in test.origins)
    if (is_credential(walk, test.origins) and is_examined) or "guard" in walk.vocabulary.of_word(test.name):
        return walk.checks(Proof.AUTHENTICATED, channel=credential_channel(test.origins))
    return NOTHING_PROVED
