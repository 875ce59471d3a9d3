"""Apply the framework data to a call of code that is not the project's own."""

from __future__ import annotations

import re

from msgspec.structs import replace

from domains.security.surface.checks import GUARDING, NOTHING_PROVED, Checks, Proof, proves
from domains.security.surface.trace import (
    Action,
    Caching,
    Column,
    Comparison,
    Origin,
    Origins,
    Source,
    comes_from,
    inputs_in,
)
from domains.security.surface.vocabulary import spelt
from domains.security.surface.walk import conditions, members, queries, replies
from domains.security.surface.walk.meanings import (
    NEXT,
    NO_ORIGINS,
    NOTHING,
    REQUEST,
    RESPONSE,
    SESSION,
    STORE,
    UNKNOWN,
    Meaning,
    altered,
    constant,
    derived,
    holding,
    join,
    origins_of,
)
from domains.security.surface.walk.state import Arguments, Walk

_MARKS = frozenset({"throttle", "csrf-protection", "csrf-exempt", "public", "checks-file"})
_SOME_FIELD = "field"
_KEY_WORDS = re.compile(r"^(?:(?:ctx|context|key)_)+|(?:_(?:ctx|context|key|type))+$")


def call(walk: Walk, owner: Meaning, name: str, arguments: Arguments) -> Meaning:
    """`name` is the callee's qualified name, and `owner` what it is a member of."""
    sorts = walk.vocabulary.of_name(name)
    words = walk.vocabulary.of_word(name.rpartition(".")[2])
    if owner.name == STORE and owner.subject and walk.is_typed and not sorts:
        # A repository's methods are named for what they do.
        sorts = frozenset(
            [
                sort
                for sort, word in (("reads", "derived-read"), ("deletes", "derived-delete"))
                if word in words
            ]
        )
    if "stores-entry" in sorts and "cache" in walk.vocabulary.of_word(owner.name):
        sorts |= {"caches"}
    for mark in _MARKS & (
        sorts | (words & {"throttle", "csrf-protection"} if not walk.in_handler else words & {"throttle"})
    ):
        if mark != "checks-file" or _holds_file([owner, *arguments.all]):
            walk.mark(mark)
    if name == NEXT or "passes" in sorts:
        return _pass_on(walk, arguments)
    before = walk.proved
    result = _known(walk, sorts, owner, name, arguments) if sorts else None
    if result is None:
        result = _unknown(walk, words, owner, name, arguments)
    if "makes-table" in sorts and walk.stack and not walk.is_assembling:
        # One that is made during a request is no cache for the next.
        result = replace(result, name="%table")
    return call_back(walk, arguments, result, before, sorts)


def guard_checks(walk: Walk, name: str, is_attached: bool = False) -> Checks:
    """What a library's guard proves. One that the data does not list is known by its words, if attached."""
    sorts = walk.vocabulary.of_name(name)
    words = walk.vocabulary.of_word(name.rpartition(".")[2]) if is_attached and not sorts else frozenset()
    channel = "token" if "token-guard" in sorts else "cookie" if "cookie-guard" in sorts else ""
    if sorts & {"authorizes", "declared-authorization"} or words >= {"guard", "permission"}:
        return walk.role_checks(channel)
    if sorts & {"authenticates", "declared-authentication"} or "guard" in words:
        return walk.checks(Proof.AUTHENTICATED, channel=channel)
    return NOTHING_PROVED


def _pass_on(walk: Walk, arguments: Arguments) -> Meaning:
    """The guard hands the request to whatever comes next, unless it hands on an error."""
    first = arguments.positions[0] if arguments.positions else NOTHING
    is_error = first.verdict or "error" in walk.vocabulary.of_word(first.name)
    if first.name != REQUEST and (is_error or first.text):
        walk.prove(first.verdict or walk.checks(Proof.REFUSED))
    else:
        walk.passes.append(walk.proved)
        walk.carried["%passed"] = first
        context = arguments.option("ctx")
        for key, held in context.fields.items() if context and context.fields else ():
            walk.carry(f"{REQUEST}.{key}", held)
    return UNKNOWN


def _known(
    walk: Walk, sorts: frozenset[str], owner: Meaning, name: str, arguments: Arguments
) -> Meaning | None:
    positions = arguments.positions
    first = positions[0] if positions else NOTHING
    if "aborts" in sorts:
        walk.prove(walk.checks(Proof.ABORTED, Proof.REFUSED))
    if "sends" in sorts and (positions or owner.name == RESPONSE):
        return _respond(walk, sorts, name, arguments)
    if "carries" in sorts and len(positions) > 1:
        leave(walk, f"{REQUEST}.{_key_of(walk, positions[-2])}", positions[-1])
        return Meaning(REQUEST)
    if "gets" in sorts and owner.name == REQUEST and walk.is_typed and positions:
        return members.read(walk, owner, _key_of(walk, first))
    if (
        "gets" in sorts
        and not owner.query
        and owner.name != STORE
        and first.text is not None
        and "session" not in sorts
    ):
        return _looked_up(walk, owner, first.text, positions[1:])
    if "builds-reply" in sorts and owner.query and not positions:
        return owner
    if "builds-reply" in sorts and "reply" in walk.vocabulary.of_word(owner.name):
        return replace(
            holding(dict(enumerate(positions))), name=owner.name, verdict=owner.verdict, truth=True
        )
    if "negates" in sorts:
        return conditions.negation(first if positions else owner)
    if "asks-annotation" in sorts and "public" in walk.vocabulary.of_name(first.name):
        # A route that has it is not put behind the application's guards at all.
        return constant(False)
    if "asserts" in sorts:
        walk.prove(first.if_true)
    if "tests-role" in sorts:
        return Meaning(origins=members.CALLER, if_true=walk.role_checks())
    if result := queries.apply(walk, sorts, owner, arguments):
        return result
    if "rows" in sorts:
        return owner if owner.query else walk.carried.get("%rows", UNKNOWN)
    if "preserves" in sorts and "verifies" not in sorts:
        is_method = (
            owner.origins or owner.constant is not UNKNOWN.constant or ("." in name and not first.origins)
        )
        kept = owner if is_method and not first.fields else first
        if kept.query and "prints" in sorts:
            return derived([kept])
        keeps_fields = kept.query or "keeps-fields" in sorts
        return replace(kept, truth=None, may_be_absent=False, fields=kept.fields if keeps_fields else None)
    if "casts" in sorts and positions:
        return positions[-1]
    if "serialises" in sorts:
        verdict = (
            replies.verdict_of(walk, name, arguments) if name.rpartition(".")[2] != "list" else NOTHING_PROVED
        )
        if len(positions) == 1 and first.query and not arguments.keywords:
            return first
        return (
            replace(holding(dict(enumerate(arguments.all))), verdict=verdict, truth=True if verdict else None)
            if arguments.all
            else owner
        )
    if "sets-field" in sorts and first.query and len(positions) > 2:
        queries.set_field(walk, first, positions[1].text or _SOME_FIELD, positions[2])
        return NOTHING
    if "mapping" in sorts and first.query and len(positions) > 1:
        first.query.values += queries.columns(positions[1])
        return first
    if "mapping" in sorts:
        return holding(dict([*(first.fields or {}).items(), *arguments.keywords.items()]), positions)
    if "tests-error" in sorts:
        return Meaning(if_true=first.if_true)
    if "formats" in sorts and first.text:
        return replace(derived(positions), subject=first.text, arguments=tuple(positions[1:]))
    if "opaque" in sorts:
        return UNKNOWN
    if "equals" in sorts and positions:
        left, right = (first, positions[1]) if len(positions) > 1 else (owner, first)
        return conditions.equality(walk, left, right)
    if "contains" in sorts and positions:
        return conditions.membership(walk, first, owner)
    if "starts" in sorts and owner.text and all(each.text for each in first.items()):
        return constant(owner.text.startswith(tuple(each.text or "" for each in first.items())))
    if sorts & {"starts-text", "ends-text"} and first.text and (part := positions[-1].text):
        has_part = first.text.startswith(part) if "starts-text" in sorts else first.text.endswith(part)
        return conditions.settled_test(walk, first, has_part)
    return _identity(walk, sorts, owner, name, arguments) or _effect(walk, sorts, owner, name, arguments)


def _key_of(walk: Walk, key: Meaning) -> str:
    """What a value is kept under on the request: a text, of whatever type, or a constant's name."""
    texts = [each.text for each in (key, *key.arguments[:1]) if each.text]
    name = texts[0] if texts else key.name.rpartition(".")[2] or str(key.constant)
    return _KEY_WORDS.sub("", spelt(name)) or name if walk.is_typed else name


def leave(walk: Walk, name: str, value: Meaning) -> None:
    """Whatever a guard leaves where the framework keeps the user is the user."""
    owner, _, key = name.rpartition(".")
    is_identity = walk.vocabulary.of_name(name) & {"caller", "cookie-caller"} or (
        owner == REQUEST and "principal" in walk.vocabulary.of_word(key)
    )
    if is_identity and not walk.in_handler and not comes_from(value.origins, Source.CALLER):
        for origin in value.origins:
            queries.note_stated_identity(walk, origin)
        value = members.caller(walk, "")
    elif walk.is_typed and _is_callers_role(walk, key, value):
        value = members.caller(walk, "", "role")
    elif value.constant is True and walk.is_typed:
        # A flag is set only on the paths that get here, so to find it set shows what they have proved.
        value = Meaning(if_true=frozenset([each for each in walk.proved if each.proof in GUARDING]))
    if "session" not in walk.vocabulary.of_name(name) or not walk.is_typed:
        walk.carry(name, value)


def _is_callers_role(walk: Walk, key: str, value: Meaning) -> bool:
    """A stored role that is left by a guard which has found out who the caller is."""
    is_role = not walk.vocabulary.of_word(key).isdisjoint(("role", "privileged"))
    return is_role and comes_from(value.origins, Source.RECORD) and proves(walk.proved, Proof.AUTHENTICATED)


def _looked_up(walk: Walk, owner: Meaning, key: str, defaults: list[Meaning]) -> Meaning:
    value = members.read(walk, owner, key)
    if owner.name == REQUEST and not value.origins:
        return members.given("header", key)
    return replace(value, may_be_absent=False) if defaults and defaults[0].constant is not None else value


def _respond(walk: Walk, sorts: frozenset[str], name: str, arguments: Arguments) -> Meaning:
    verdict = replies.verdict_of(walk, name, arguments)
    walk.prove(verdict)
    if "sets-status" not in sorts:
        content = derived(arguments.all) if "renders" in sorts else holding(dict(enumerate(arguments.all)))
        replies.send(walk, UNKNOWN if "redirects" in sorts else content, verdict)
    return Meaning(RESPONSE, verdict=verdict, truth=True)


def check_password(walk: Walk, origins: Origins) -> tuple[Checks, Checks]:
    return conditions.password_proofs(walk, Comparison(walk.site, origins, NO_ORIGINS, (), walk.proved))


def _identity(
    walk: Walk, sorts: frozenset[str], owner: Meaning, name: str, arguments: Arguments
) -> Meaning | None:
    """Calls that establish who the caller is, or read what the caller sent."""
    origins = origins_of([owner, *arguments.all])
    is_by_name = "finds-account" in sorts
    if "checks-password" in sorts and (not is_by_name or "password" in arguments.keywords):
        if_true, if_false = check_password(walk, origins)
        return Meaning(
            origins=altered(origins), if_true=if_true, if_false=NOTHING_PROVED if is_by_name else if_false
        )
    if "gives-login" in sorts:
        login = [members.given("header", "username"), members.given("header", "password"), UNKNOWN]
        return holding({"%results": holding(dict(enumerate(login)))})
    if "verifies" in sorts:
        channel = conditions.credential_channel(origins)
        # Where failure is a result and not an exception, nothing is proved until that is looked at.
        if not walk.vocabulary.listed("gives-error"):
            walk.prove(walk.checks(Proof.AUTHENTICATED, channel=channel))
        return members.caller(walk, channel)
    if not walk.is_assembling and (checks := guard_checks(walk, name)):
        walk.prove(checks)
        return members.caller(walk, "")
    # A digest that is broken outright is another detector's finding.
    if "fast-digest" in sorts and not any(
        "broken-digest" in walk.vocabulary.of_word(each.text or "") for each in owner.arguments
    ):
        return Meaning(origins=altered(origins) | {Origin(Source.FAST_DIGEST, site=walk.site)})
    value = members.recognised(walk, Meaning(name))
    if value.name == name and not value.origins:
        return None
    key = next((given.text for given in arguments.positions[:2] if given.name != REQUEST), None)
    if key is None and walk.is_typed and "header" in sorts and arguments.positions:
        # A library's constant is named as its header is.
        key = arguments.positions[0].name.rpartition(".")[2]
    if value.origins and "file" in sorts:
        return value
    return _looked_up(walk, value, key, arguments.positions[1:]) if key and value.origins else value


def _effect(
    walk: Walk, sorts: frozenset[str], owner: Meaning, name: str, arguments: Arguments
) -> Meaning | None:
    if "exits" in sorts:
        walk.prove(replies.verdict_of(walk, name, arguments) or walk.checks(Proof.REFUSED))
        walk.is_live = False
    elif "runs" in sorts or "wipes" in sorts:
        action = Action.RUN if "runs" in sorts else Action.DELETE
        subject = "a command" if "runs" in sorts else "the database"
        operation = queries.perform(walk, queries.begin(walk, action, Meaning(subject=subject)))
        operation.values = [Column("", origins_of(arguments.all))]
    elif "writes-file" in sorts or ("saves-upload" in sorts and _holds_file([owner])):
        _write_file(walk, sorts, arguments)
    elif "caches" in sorts and len(arguments.positions) > 1:
        key, *rest = arguments.positions["takes-context" in sorts :]
        walk.trace.cachings.append(caching(walk, key, origins_of(rest)))
    else:
        return None
    return derived(arguments.all)


def caching(walk: Walk, key: Meaning, value: Origins) -> Caching:
    return Caching(walk.entry_site, key.origins, value, key.text is not None or bool(inputs_in(key.origins)))


def _holds_file(values: list[Meaning]) -> bool:
    return any(origin.channel == "file" for origin in origins_of(values))


def _write_file(walk: Walk, sorts: frozenset[str], arguments: Arguments) -> None:
    path, *rest = arguments.all or [UNKNOWN]
    is_content = walk.is_typed and path.origins and not any(each.name for each in path.origins)
    if rest and (is_content or "writes-to-second" in sorts):
        path = rest[0]
    if "opens" not in sorts or (rest and rest[0].text and rest[0].text[:1] in ("w", "a", "x")):
        operation = queries.begin(walk, Action.WRITE_FILE, UNKNOWN)
        operation.keys = [Column("path", path.origins)]
        queries.perform(walk, operation)


def _unknown(walk: Walk, words: frozenset[str], owner: Meaning, name: str, arguments: Arguments) -> Meaning:
    """A call that the data does not describe. Its name, and what it is given, may still tell."""
    given = arguments.all
    origins = altered(origins_of([owner, *given]))
    options = (
        [Meaning(fields=dict(arguments.keywords.items()))]
        if arguments.keywords and walk.is_assembling
        else []
    )
    result = Meaning(
        name, origins, arguments=(*given, *options), verdict=replies.verdict_of(walk, name, arguments)
    )
    if "redirect" in words:
        return Meaning(name, verdict=result.verdict, truth=True)
    if result.verdict and any([each.name == RESPONSE for each in given]):
        walk.prove(result.verdict)
    if result.verdict:
        return replace(result, truth=True)
    if owner.name == STORE and "draft" in words and arguments.positions:
        return queries.draft(walk, owner, arguments)
    if owner.name == SESSION and walk.is_typed and not given and words & {"identity", "role"}:
        return members.read(walk, owner, name.rpartition(".")[2])
    if owner.name == SESSION or not origins:
        return result
    if "permission" in words and "question" in words and comes_from(origins, Source.CALLER):
        is_about_object = inputs_in(origins) or comes_from(origins_of(given), Source.RECORD)
        checks = walk.checks(Proof.AUTHENTICATED, Proof.AUTHORIZED, about=origins)
        checks = checks if is_about_object else walk.role_checks()
        walk.weighed += [check for check in checks if check.proof is Proof.AUTHORIZED]
        if "demand" in words:
            walk.prove(checks)
        return replace(result, if_true=checks)
    is_given_password = "password" in conditions.sorts_of(walk, origins_of(given))
    if words >= {"password", "question"} and is_given_password and (owner.query or len(given) > 1):
        return _identity(walk, frozenset({"checks-password"}), owner, name, arguments) or result
    if words & {"role", "permission"} and comes_from(owner.origins, Source.CALLER) and not inputs_in(origins):
        return replace(result, if_true=walk.role_checks())
    if owner.query or owner.name == STORE:
        return _own_query(walk, owner, arguments) or result
    if words & {"question", "verification"} and conditions.is_credential(walk, origins_of(given)):
        return members.caller(walk, conditions.credential_channel(origins))
    return result


def _own_query(walk: Walk, owner: Meaning, arguments: Arguments) -> Meaning | None:
    """A team's own method of a manager or a query narrows it by the caller or credential it is given."""
    origins = origins_of(arguments.all)
    if comes_from(origins, Source.CALLER) or conditions.is_credential(walk, origins):
        return queries.apply(walk, frozenset({"reads"}), owner, arguments)
    return None


def call_back(
    walk: Walk, arguments: Arguments, result: Meaning, before: Checks, sorts: frozenset[str]
) -> Meaning:
    """Run the functions that a library is handed, with its result, or with an error and then its result."""
    # In Python, a function that is handed over by name is a task or a key, and is not called there and then.
    takes_named = not walk.engine.unit(walk.scope.path)[1].explicit_receiver
    callbacks = [
        given
        for given in arguments.all
        if given.routines
        and (
            given.routines[0].scope or given.routines[0].is_wrapped or given.routines[0].wraps or takes_named
        )
    ]
    if not callbacks or walk.is_assembling or "catches" in sorts:
        return result
    gained, outcomes = walk.proved - before, []
    for callback in callbacks:
        function = callback.routines[0].function
        takes_error = function and len(function.function.parameters) > 1 and "iterates" not in sorts
        error = Meaning("error", if_false=gained)
        payload = replace(result, if_true=result.if_true | gained)
        # What makes the error for a missing record runs only if it is missing.
        known = result.if_false if "requires" in sorts and walk.is_typed else gained
        walk.proved, walk.is_live = before if takes_error else before | known, True
        value = walk.call(callback, Arguments([error, payload] if takes_error else [payload], {}))
        outcomes.append((walk.proved, value))
    walk.proved, walk.is_live = walk.proved if "continues" in sorts else before, True
    returned = join(outcomes)
    if "requires" in sorts and walk.is_typed:
        walk.prove(gained)
    if "filters" in sorts and walk.is_typed:
        return replace(result, if_true=result.if_true | returned.if_true)
    if "filters" in sorts or ("verifies" in sorts and walk.is_typed) or "requires" in sorts:
        return result
    if "continues" in sorts or ("iterates" in sorts and returned.origins):
        return returned
    return derived([result, returned])
