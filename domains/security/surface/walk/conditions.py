"""Work out what a comparison proves, and what a test that nothing explains must mean for its effect."""

from __future__ import annotations

from msgspec.structs import replace

from domains.security.surface.checks import (
    GUARDING,
    NOTHING_PROVED,
    READING_METHODS,
    Checks,
    Fault,
    Proof,
    proves,
)
from domains.security.surface.trace import (
    Claim,
    Comparison,
    Origin,
    Origins,
    Source,
    comes_from,
    input_names,
    inputs_in,
)
from domains.security.surface.walk import members
from domains.security.surface.walk.meanings import (
    SESSION,
    UNKNOWN,
    Meaning,
    Path,
    constant,
    derived,
    join,
    origins_of,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.values import NO_CONSTANT

_NEAR_HANDLER = 2
# It may be hashed with a name and a salt. What comes from more of a request is something else.
_MOST_INPUTS_IN_PASSWORD = 4
_FORGEABLE = frozenset({Source.INPUT, Source.KEYLESS_DIGEST})
_NO_PROOFS = NOTHING_PROVED, NOTHING_PROVED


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
    if value.may_be_absent:
        names = [origin.name for origin in value.origins if origin.intact]
        value = replace(
            value, if_true=value.if_true | walk.checks(Proof.PRESENT, channel=min(names, default=""))
        )
    if is_setting(value) or not value.origins:
        return _as_switch(walk, value) if value.name else value
    walk.weighed += [check for check in value.if_true | value.if_false if check.proof is Proof.AUTHORIZED]

    if (
        walk.in_handler
        and walk.depth <= _NEAR_HANDLER
        and proves(value.if_true | value.if_false, Proof.ANONYMOUS)
    ):
        walk.mark("tells-strangers-apart")
    inputs = inputs_in(value.origins)
    is_of_file = any([not each.intact and is_file_name(walk, each, "file-type") for each in inputs])
    if is_of_file and not proves(value.if_true | value.if_false, Proof.FILE_TYPE):
        return replace(value, if_true=value.if_true | walk.checks(Proof.FILE_TYPE))
    sent = frozenset([origin for origin in inputs if origin.intact])
    if sent and "privileged" in sorts_of(walk, sent) and not value.if_false:
        return replace(value, if_true=value.if_true | claimed_role(walk, sent))
    return value


def is_file_name(walk: Walk, origin: Origin, *others: str) -> bool:
    """Whether it is the name of an upload, or one of its `others` sorts of field."""
    words = walk.vocabulary.of_word(origin.name)
    return origin.channel == "file" and not words.isdisjoint(("file-name", *others))


def ordering(walk: Walk, operator: str, left: Meaning, right: Meaning) -> Meaning:
    """That there are any of a query's records, or that a count of attempts is within its limit."""
    result, is_more = derived([left, right]), operator[0] == ">"
    names = [left.name.rpartition(".")[2], *[origin.name for origin in left.origins]]
    if isinstance(right.constant, int) and any(
        ["throttle" in walk.vocabulary.of_word(name) for name in names]
    ):
        within = walk.checks(Proof.WITHIN_LIMIT)
        return replace(result, if_false=within) if is_more else replace(result, if_true=within)
    return replace(result, if_true=left.if_true) if is_more else result


def join_identities(walk: Walk, paths: list[Path]) -> Meaning:
    """A user's id that is the caller's on one path, and the client's word on another, ties nothing."""
    joined = join(paths)
    if not walk.in_handler or not comes_from(joined.origins, Source.CALLER):
        return joined
    for proved, value in paths:
        is_stated = value.origins and all([each.source is Source.INPUT for each in value.origins])
        if is_stated and "principal" in sorts_of(walk, value.origins) and not _is_guarding(proved):
            return value
    return joined


def is_setting(value: Meaning) -> bool:
    return bool(value.origins) and all([origin.source is Source.SETTING for origin in value.origins])


def _as_switch(walk: Walk, value: Meaning) -> Meaning:
    """A setting that can switch the guards off is the operator's choice, and is taken to leave them on."""
    words = walk.vocabulary.of_word(value.name.rpartition(".")[2])
    if value.name[-1:].isupper() and words & {"switch-on", "switch-off"}:
        return constant("switch-on" in words)
    return value


def claimed_role(walk: Walk, origins: Origins) -> Checks:
    walk.trace.claims += [Claim(walk.site, origin) for origin in sorted(inputs_in(origins), key=str)[:1]]
    return walk.checks(Proof.CLAIMED_ROLE, about=origins)


def equality(walk: Walk, left: Meaning, right: Meaning) -> Meaning:
    named_method = walk.is_typed and walk.vocabulary.methods.get(right.name.rpartition(".")[2])
    if named_method and walk.method and left.text == walk.method:
        return constant(named_method == walk.method)
    if left.constant is not NO_CONSTANT and right.constant is NO_CONSTANT:
        left, right = right, left
    if left.constant is not NO_CONSTANT and left.truth is not None and right.truth is not None:
        return settled_test(walk, left, left.constant == right.constant)
    if left.constant is NO_CONSTANT and left.name == "error" and right.name and not right.origins:
        # A particular error, such as that there are no rows.
        return Meaning(if_true=left.if_true)
    if left.name.startswith("%column."):
        return Meaning(origins=right.origins, fields={left.name.rpartition(".")[2]: right})
    if right.constant is None or right.constant is False or right.constant == "":
        absent = negation(as_test(walk, left))
        return absent if right.constant is None or absent.truth is False else replace(absent, truth=None)
    if right.constant is True or (right.constant == 1 and walk.is_typed and left.if_true):
        return truth_of(as_test(walk, left))
    if right.constant == 0 and not left.may_be_absent and (left.if_true or left.if_false):
        return replace(negation(left), truth=None)
    return _compared(walk, left, right)


def settled_test(walk: Walk, subject: Meaning, answer: bool) -> Meaning:
    if walk.is_typed and walk.route and subject.text == walk.route:
        walk.mark("settles-path")
    return constant(answer)


def membership(walk: Walk, item: Meaning, collection: Meaning) -> Meaning:
    if item.text is not None and (collection.name == SESSION or collection.field(item.text)):
        return truth_of(members.read(walk, collection, item.text))
    choices = [each.text for each in collection.items() if each.text is not None]
    if item.text is not None and item.truth is not None and len(choices) == len(collection.items()):
        return constant(item.text in (choices if collection.fields else choices[0]))
    if not collection.origins and not collection.fields and "password" in sorts_of(walk, item.origins):
        # Such as a list of passwords that are too common.
        return derived([item])
    if item.text is None:
        return _compared(walk, item, collection)
    is_about_roles = comes_from(collection.origins, Source.CALLER) or "role" in sorts_of(
        walk, collection.origins
    )
    return _compared(walk, collection, item) if is_about_roles else derived([collection])


def _compared(walk: Walk, left: Meaning, right: Meaning) -> Meaning:
    named = [walk.vocabulary.methods.get(right.name.rpartition(".")[2])] if right.name else []
    texts = tuple([text for text in (*named, *[each.text for each in right.items()]) if text is not None])
    if "method" in walk.vocabulary.of_name(left.name) and texts:
        return _of_method(walk, {text.upper() for text in texts})
    if not (left.origins or right.origins):
        return UNKNOWN
    comparison = Comparison(walk.site, left.origins, right.origins, texts, walk.proved)
    result = derived([left, right])
    for one, other in ((left, right), (right, left)):
        if_true, if_false = _proofs(walk, one, other, comparison)
        if if_true or if_false:
            if _is_guarding(if_true) and _may_be_absent(walk, left, right):
                walk.trace.loose_comparisons.append(comparison)
            return replace(result, if_true=if_true, if_false=if_false)
    if inputs_in(left.origins) and inputs_in(right.origins):
        walk.trace.comparisons.append(comparison)
        return replace(result, if_true=walk.checks(Proof.LINKED, about=result.origins))
    return result


def _is_guarding(checks: Checks) -> bool:
    return any([check.proof in GUARDING for check in checks])


def _of_method(walk: Walk, methods: set[str]) -> Meaning:
    # A check of the origin passes over requests that only read, and holds all the same.
    spared = walk.checks(Proof.SAME_ORIGIN)
    reading, writing = walk.checks(Proof.READING_METHOD) | spared, walk.checks(Proof.WRITING_METHOD)
    if methods <= READING_METHODS:
        return Meaning(if_true=reading, if_false=writing if "GET" in methods else NOTHING_PROVED)
    return Meaning(if_true=writing, if_false=spared) if methods.isdisjoint(READING_METHODS) else UNKNOWN


def _may_be_absent(walk: Walk, *sides: Meaning) -> bool:
    is_known = proves(walk.proved, Proof.AUTHENTICATED)
    are_callers = [comes_from(side.origins, Source.CALLER) for side in sides]
    # Where types are declared, a caller that is absent has no fields to compare.
    if all(are_callers) or (walk.is_typed and any(are_callers)):
        return False
    present = {check.channel for check in walk.proved if check.proof is Proof.PRESENT}
    return all(
        side.may_be_absent
        and not (is_known and comes_from(side.origins, Source.CALLER))
        and side.truth is not True
        and present.isdisjoint([origin.name for origin in side.origins if origin.intact])
        for side in sides
    )


def _proofs(walk: Walk, one: Meaning, other: Meaning, comparison: Comparison) -> tuple[Checks, Checks]:
    """What it proves that `one` equals `other`, and that it does not."""
    if comes_from(one.origins, Source.CALLER):
        return _proofs_of_caller(walk, one, other, comparison)
    if comes_from(one.origins, Source.RECORD) or comes_from(other.origins, Source.CALLER):
        return _NO_PROOFS
    sorts = sorts_of(walk, one.origins)
    is_clients = inputs_in(other.origins) and not comes_from(other.origins, Source.RECORD)
    is_secret = not isinstance(other.constant, int | float) and not _is_scheme(other)
    if "csrf" in sorts:
        return walk.checks(Proof.SAME_ORIGIN, channel="token"), NOTHING_PROVED
    if any([origin.intact for origin in inputs_in(other.origins)]):
        return _NO_PROOFS
    if {origin.source for origin in other.origins} - {Source.FAST_DIGEST} == _FORGEABLE:
        return _NO_PROOFS
    if _is_password(walk, one) and is_secret and not is_clients:
        return password_proofs(walk, comparison)
    if "credential" in sorts and is_secret:
        channel = credential_channel(one.origins)
        return walk.checks(Proof.AUTHENTICATED, Proof.AUTHORIZED, channel=channel), NOTHING_PROVED
    if _states_role(walk, one, sorts, comparison):
        return claimed_role(walk, one.origins), NOTHING_PROVED
    if "username" in sorts:
        return NOTHING_PROVED, walk.checks(Proof.NO_ACCOUNT)
    return _NO_PROOFS


def _is_password(walk: Walk, value: Meaning) -> bool:
    is_blurred = len(input_names(value.origins)) > _MOST_INPUTS_IN_PASSWORD
    return "password" in sorts_of(walk, value.origins) and not is_blurred


def _states_role(walk: Walk, one: Meaning, sorts: set[str], comparison: Comparison) -> bool:
    is_ambient = any([origin.channel in ("cookie", "header") for origin in one.origins])
    names_power = any(["privileged" in walk.vocabulary.of_word(text) for text in comparison.constants])
    return "privileged" in sorts or (names_power and (is_ambient or "role" in sorts))


def _proofs_of_caller(
    walk: Walk, one: Meaning, other: Meaning, comparison: Comparison
) -> tuple[Checks, Checks]:
    channel = min(origin.channel for origin in one.origins if origin.source is Source.CALLER)
    if _is_password(walk, other):
        return password_proofs(walk, comparison)
    if inputs_in(other.origins) or comes_from(other.origins, Source.RECORD):
        if "csrf" in sorts_of(walk, other.origins):
            return _NO_PROOFS
        return walk.checks(Proof.AUTHORIZED, about=one.origins | other.origins), NOTHING_PROVED
    words = {sort for text in comparison.constants for sort in walk.vocabulary.of_word(text)}
    if inputs_in(one.origins):
        is_role = "role" in sorts_of(walk, one.origins, Source.RECORD)
        return walk.checks(Proof.AUTHORIZED, about=one.origins) if is_role else NOTHING_PROVED, NOTHING_PROVED
    if "lowly" in words:
        return NOTHING_PROVED, walk.checks(Proof.AUTHORIZED, Proof.ROLE)
    if "role" in words | sorts_of(walk, one.origins, Source.CALLER):
        return walk.role_checks(channel), NOTHING_PROVED
    return one.if_true, NOTHING_PROVED


def _is_scheme(value: Meaning) -> bool:
    return value.text is not None and value.text.strip().lower() in ("bearer", "basic", "token", "string")


def password_proofs(walk: Walk, comparison: Comparison) -> tuple[Checks, Checks]:
    if "counts-attempts" in walk.trace.marks and not proves(walk.proved, Proof.WITHIN_LIMIT):
        walk.mark("ignores-limit")
    walk.trace.password_checks.append(comparison._replace(entry=walk.entry_site))
    return walk.checks(Proof.AUTHENTICATED, channel="password"), walk.checks(Proof.WRONG_PASSWORD)


def as_permission(walk: Walk, answer: Meaning, weighed: Checks, arguments: Arguments) -> Meaning:
    """A team's question of permission may also say yes on other grounds, such as that a record is public."""

    is_open = answer.truth is None and not proves(answer.if_true | answer.if_false, Proof.AUTHORIZED)
    if not (is_open and weighed):
        return answer
    checks = {check._replace(about=check.about | input_names(origins_of(arguments.all))) for check in weighed}
    return replace(answer, if_true=answer.if_true | checks)


def proved_by_denial(walk: Walk, test: Meaning, denied_on: bool) -> Checks:
    """One side of a test denies access. If it is not known what the test asks, passing it is a guard."""
    passed = test.proofs(not denied_on)
    if _is_guarding(passed) or proves(passed, Proof.CLAIMED_ROLE):
        return NOTHING_PROVED
    turned_away = test.proofs(denied_on)
    # That a field of the caller is set, such as `banned`, shows only in passing that there is a caller.
    is_entitled = any(
        check.proof is Proof.ROLE or check.about for check in turned_away if check.proof in GUARDING
    )
    if is_entitled or (_is_guarding(turned_away) and proves(passed, Proof.ANONYMOUS)):
        walk.note_lapse(Fault.INVERTED, turned_away)
        return NOTHING_PROVED
    if proves(passed, Proof.ANONYMOUS) or _is_guarding(turned_away):
        return NOTHING_PROVED
    if proves(turned_away, Proof.ANONYMOUS) and not walk.in_handler:
        # It turns away some strangers, and the rest of the test says which.
        return NOTHING_PROVED
    if comes_from(test.origins, Source.CALLER):
        proof = Proof.AUTHORIZED if _is_guarding(walk.proved) else Proof.AUTHENTICATED
        return walk.checks(proof, about=test.origins)
    is_examined = not any(origin.intact for origin in test.origins)
    if (is_credential(walk, test.origins) and is_examined) or "guard" in walk.vocabulary.of_word(test.name):
        return walk.checks(Proof.AUTHENTICATED, channel=credential_channel(test.origins))
    return NOTHING_PROVED
