"""Recognise what a call does to stored data, and by which keys."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from domains.security.surface.checks import NOTHING_PROVED, Proof, proves
from domains.security.surface.routes import PARAMETER
from domains.security.surface.trace import (
    Action,
    Claim,
    Column,
    Comparison,
    Operation,
    Origin,
    Source,
    comes_from,
    input_names,
    inputs_in,
)
from domains.security.surface.vocabulary import spelt
from domains.security.surface.walk import conditions, members
from domains.security.surface.walk.globals import class_of
from domains.security.surface.walk.meanings import (
    NO_ORIGINS,
    RECORD,
    STORE,
    UNKNOWN,
    Meaning,
    altered,
    origins_of,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import ClassRef, Instance
from domains.security.taint.values import Value

_STATEMENT = re.compile(
    r"[\s\0]*(?:(?:with\b.{0,200}?)?(?P<read>select)\b(?P<fields>.*?)\bfrom(?=\s+[^\s(])|(?P<create>insert)\s+into"
    r"|(?P<update>update)(?=\s+\S+\s+set\b)"
    r"|(?P<delete>delete\s+from|drop\s+table(?:\s+if\s+exists)?|truncate(?:\s+table)?))\s+[`\"\[]?(?P<table>\w+)",
    re.IGNORECASE | re.DOTALL,
)
_LONGEST_STATEMENT = 2000
_PLACEHOLDER = re.compile(r"(?:(\w+)[`\"]?\s*=\s*'?)?(\?|%[sdv]|%\(\w+\)s|\$\d+|:\w+|\{\{?[\w:]+\}\}?|\0)")
_INSERTED = re.compile(r"\(([\w\s,`\"]+)\)\s*values", re.IGNORECASE)
_NAME_IN_PLACEHOLDER = re.compile(r"^\W+([A-Za-z_]\w*).*")
_WHERE = re.compile(r"\bwhere\b", re.IGNORECASE)
_ACTIONS = {
    "reads": Action.READ,
    "creates": Action.CREATE,
    "updates": Action.UPDATE,
    "deletes": Action.DELETE,
}
_MOST_NESTING = 4


def apply(walk: Walk, sorts: frozenset[str], owner: Meaning, arguments: Arguments) -> Meaning | None:
    """The result of a call, if it is one on stored data."""
    if "statement" in sorts and arguments.positions and arguments.positions[0].query:
        return arguments.positions[0]
    if "statement" in sorts and (result := run_statement(walk, arguments)):
        return result
    if "saves" in sorts:
        given = [each for each in arguments.positions[:1] if not each.routines]
        return _save(walk, [owner] if owner.query or owner.origins else given, owner)
    action = next((action for sort, action in _ACTIONS.items() if sort in sorts), None)
    if action is None and "table" not in sorts and "refines" not in sorts:
        return None
    first = arguments.positions[0] if arguments.positions else UNKNOWN
    if walk.is_typed and (own := first.code and class_of(first.code)):
        owner, arguments = _by_type(walk, own, owner, arguments)
    elif not owner.query and arguments.positions and _names_table(first, owner, sorts):
        owner = first if first.name in (STORE, RECORD) else Meaning(STORE, subject=_table_name(first))
        arguments = Arguments(arguments.positions[1:], arguments.keywords)
    if "table" in sorts and not owner.query:
        return replace(owner, name=STORE)
    if action in (None, Action.READ):
        return _read(walk, sorts, owner, arguments)
    assert action is not None
    return _change(walk, action, sorts, owner, arguments)


def _by_type(walk: Walk, own: ClassRef, owner: Meaning, arguments: Arguments) -> tuple[Meaning, Arguments]:
    """The type of a call's first argument names the table. If that is a record, it is what is worked on."""
    first, *rest = arguments.positions
    if first.query and first.query.action is Action.READ:
        return first, Arguments(rest, arguments.keywords)
    subject, model = own.definition.name, walk.globals.model_of(own)
    if owner.query and not owner.query.subject:
        owner.query.subject, owner.query.model = subject, model
    return replace(owner, subject=subject, model=model), Arguments(
        [first, *rest] if first.origins else rest, arguments.keywords
    )


def _names_table(first: Meaning, owner: Meaning, sorts: frozenset[str]) -> bool:
    if first.name == STORE or first.query:
        return not owner.subject or "table" in sorts
    return not owner.subject and ("table" in sorts or (bool(first.name) and not first.origins))


def _table_name(value: Meaning) -> str:
    return value.text or value.name.rpartition(".")[2]


def begin(walk: Walk, action: Action, store: Meaning) -> Operation:
    subject, model = (store.query.subject, store.query.model) if store.query else (store.subject, store.model)
    return Operation(
        action, subject, walk.site, walk.entry_site, walk.proved, model, in_handler=walk.in_handler
    )


def perform(walk: Walk, operation: Operation) -> Operation:
    operation.proved = walk.proved
    walk.trace.operations.append(operation)
    return operation


def _read(walk: Walk, sorts: frozenset[str], owner: Meaning, arguments: Arguments) -> Meaning:
    query = owner.query or perform(walk, begin(walk, Action.READ, owner))
    # A prepared statement is given its values afterwards.
    sorts |= {"sets"} if walk.is_typed and query.action is Action.CREATE and "reads" in sorts else set()
    query.is_narrowed |= ("narrows" in sorts and bool(arguments.all)) or _names_fields(walk, arguments)
    if "binds" in sorts and owner.query and len(arguments.positions) == len(query.values) + len(query.keys):
        given = iter(arguments.positions)
        query.values = [column._replace(origins=next(given).origins) for column in query.values]
        query.keys = [column._replace(origins=next(given).origins) for column in query.keys]
    elif "sets" in sorts:
        query.values += [
            column for each in arguments.positions or [_as_mapping(arguments)] for column in columns(each)
        ]
    elif "narrows" not in sorts and "rearranges" not in sorts:
        query.keys += _keys(arguments)
        # The rows of `user.orders` belong to whoever `user` is.
        query.keys += [Column("", owner.origins)] if owner.origins and not owner.query else []
    record = record_of(walk, query)
    if "requires" in sorts:
        walk.prove(record.if_true | owner.if_true if walk.is_typed else record.if_true)
    return UNKNOWN if "counts" in sorts and not record.if_true else record


def _names_fields(walk: Walk, arguments: Arguments) -> bool:
    return any(arguments.option(name) for name in walk.vocabulary.listed("narrowing-option"))


def _as_mapping(arguments: Arguments) -> Meaning:
    return Meaning(fields=dict(arguments.keywords.items()))


def _keys(arguments: Arguments) -> list[Column]:
    if where := arguments.option("where"):
        return list(columns(where))
    positions = [given for given in arguments.positions if not given.routines]
    if len(positions) > 1 and positions[0].text is not None:
        names = re.findall(r"(\w+)\s*=", positions[0].text) or [positions[0].text]
        given = positions[1:] if len(names) > 1 else positions[-1:]
        return [
            Column(spelt(names[min(index, len(names) - 1)]), each.origins) for index, each in enumerate(given)
        ]
    if len(positions) == 1 and positions[0].field("data") and not arguments.keywords:
        return []
    return [column for given in (*positions, _as_mapping(arguments)) for column in columns(given)]


def columns(value: Meaning, name: str = "", depth: int = 0) -> Iterator[Column]:
    """The fields of a filter or a new row, however they are nested."""
    if value.fields is None or value.query or depth == _MOST_NESTING:
        yield Column(name, value.origins, proves(value.if_true, Proof.CLAIMED_ROLE))
        return
    for key, held in value.fields.items():
        is_column = isinstance(key, str) and key[:1] != "$" and not (name and key in ("equals", "in", "set"))
        yield from columns(held, spelt(str(key)) if is_column else name, depth + 1)


def record_of(walk: Walk, query: Operation) -> Meaning:
    """What a query finds, and what it proves that it finds anything."""
    keys = query.key_origins
    own = query.model and query.model.own
    code = Value(referents=(Instance(own, exact=True),)) if own else None
    found = frozenset([Origin(Source.RECORD, record=query)])
    record = Meaning(RECORD, found | altered(keys), code=code, query=query)
    callers = frozenset([origin for origin in keys if origin.source is Source.CALLER])
    sorts = conditions.sorts_of(walk, keys)
    if query.action is not Action.READ:
        return record
    if "password" in sorts and not comes_from(keys, Source.RECORD):
        comparison = Comparison(
            query.site, keys, frozenset([Origin(Source.RECORD, "password", record=query)]), (), walk.proved
        )
        return replace(record, if_true=conditions.password_proofs(walk, comparison)[0])
    if callers and inputs_in(keys):
        return replace(record, if_true=walk.checks(Proof.AUTHORIZED, about=keys))
    of_word = walk.vocabulary.of_word
    fields = query.model.fields if query.model else ()
    is_account = "account" in of_word(query.subject) or ("password" in fields and "email" in fields)
    if any([origin.intact or is_account for origin in callers]) or _is_by_credential(walk, query):
        channel = (
            min(origin.channel for origin in callers) if callers else conditions.credential_channel(keys)
        )
        identity = frozenset([Origin(Source.CALLER, channel=channel)])
        is_identity = is_account or not callers or not query.subject
        proved = walk.checks(Proof.AUTHENTICATED if is_identity else Proof.AUTHORIZED, channel=channel)
        return replace(record, origins=found | identity, if_true=proved)
    for origin in keys if is_account else ():
        note_stated_identity(walk, origin)
    is_login = "username" in sorts and not callers
    is_joint = len(input_names(keys)) > 1
    return replace(
        record,
        if_true=walk.checks(Proof.LINKED, about=keys) if is_joint else NOTHING_PROVED,
        if_false=walk.checks(Proof.NO_ACCOUNT) if is_login else NOTHING_PROVED,
    )


def note_stated_identity(walk: Walk, origin: Origin) -> None:
    """Note an input that is taken for the caller, if it is a plain name in a cookie or a header."""
    words = walk.vocabulary.of_word(origin.name)
    is_ambient = origin.source is Source.INPUT and origin.intact and origin.channel in ("cookie", "header")
    is_basic = origin.channel == "header" and "username" in words
    if walk.is_typed and any(claim.origin == origin for claim in walk.trace.claims):
        # Each step through a query's rows comes back here.
        return
    if is_ambient and not is_basic and "principal" in words and not words & {"credential", "proxy"}:
        walk.trace.claims.append(Claim(walk.site, origin, is_identity=True))


def _is_by_credential(walk: Walk, query: Operation) -> bool:
    return conditions.is_credential(walk, query.key_origins) or any(
        inputs_in(key.origins) and "credential" in walk.vocabulary.of_word(key.name) for key in query.keys
    )


def _change(
    walk: Walk, action: Action, sorts: frozenset[str], owner: Meaning, arguments: Arguments
) -> Meaning:
    change = begin(walk, action, owner)
    positions = [given for given in arguments.positions if not given.routines]
    change.is_narrowed = action is Action.DELETE or _names_fields(walk, arguments)
    where, data = arguments.option("where"), arguments.option("data")
    if owner.query:
        change.lookup, change.keys = owner.query, list(owner.query.keys)
    elif owner.origins:
        change.keys = [Column("", owner.origins)]
    if where:
        change.keys += columns(where)
        positions = [given for given in positions if not given.field("where")]
    elif action is Action.DELETE:
        change.keys += _keys(arguments)
    elif action is Action.UPDATE and not owner.query and len(positions) > 1:
        change.keys += columns(positions.pop(0))
    if action is not Action.DELETE:
        given = [data] if data else [*positions, _as_mapping(arguments)]
        change.values = [column for value in given for column in columns(value)]
    if "hashes-passwords" in sorts:
        change.values = [column._replace(origins=altered(column.origins)) for column in change.values]
    return record_of(walk, perform(walk, change))


def draft(walk: Walk, store: Meaning, arguments: Arguments) -> Meaning:
    """A new record. It is stored only when something saves it."""
    creation = begin(walk, Action.CREATE, store)
    given = [*arguments.positions, _as_mapping(arguments)]
    creation.values = [column for value in given for column in columns(value)]
    creation.is_narrowed = not creation.values
    spread = origins_of([*arguments.positions, arguments.keywords.get("", UNKNOWN)])
    record = record_of(walk, creation)
    record = replace(
        record,
        origins=record.origins | spread | altered(origins_of(arguments.all)),
        fields=dict(arguments.keywords.items()),
    )
    walk.unsaved.append(record)
    return record


def narrow(record: Meaning) -> None:
    """Note that a field has been taken out of a record."""
    assert record.query is not None
    record.query.is_narrowed = True


def set_field(walk: Walk, record: Meaning, name: str, value: Meaning) -> None:
    assert record.query is not None
    if value.constant is None or (value.constant == "" and walk.is_typed):
        narrow(record)
    if record.fields and name in record.fields:
        record.fields[name] = value
    record.query.values = [column for column in record.query.values if column.name != spelt(name)]
    record.query.values.append(Column(spelt(name), value.origins, proves(value.if_true, Proof.CLAIMED_ROLE)))
    if record not in walk.unsaved:
        walk.unsaved.append(record)


def _save(walk: Walk, records: list[Meaning], store: Meaning) -> Meaning:
    """Store these records, or with none given, all that have been changed."""
    drafted = [each for each in walk.unsaved if each.query and each.query.action is Action.CREATE]
    for record in records or list(walk.unsaved):
        walk.unsaved = [other for other in walk.unsaved if other.query is not record.query]
        query = record.query
        if query and query.action is Action.READ:
            change = begin(walk, Action.UPDATE, record)
            change.lookup, change.keys, change.values = query, list(query.keys), list(query.values)
            perform(walk, change)
        elif query is None:
            is_own = any([origin.source is Source.CALLER and origin.intact for origin in record.origins])
            change = begin(walk, Action.UPDATE if is_own else Action.CREATE, store)
            change.values = list(columns(record))
            change.keys = [Column("", record.origins)] if is_own else []
            if not is_own and (key := _key_in_route(walk, store)):
                change.action, change.keys = Action.UPDATE, [Column(key, members.given("route", key).origins)]
            perform(walk, change)
        elif records:
            drafts = [
                query,
                *(
                    each.query
                    for each in drafted
                    if each.query and Origin(Source.RECORD, record=each.query) in record.origins
                ),
            ]
            for each in dict.fromkeys(drafts):
                if each not in walk.trace.operations:
                    perform(walk, each)
    return records[0] if records else UNKNOWN


def _key_in_route(walk: Walk, store: Meaning) -> str:
    """A repository saves over whichever record has the same key, as it must where the path names one."""
    names = PARAMETER.findall(walk.route or "") if walk.is_typed and store.subject else []
    is_last = bool(walk.route and walk.route.rstrip("/").endswith("{id}"))
    own = (spelt(name) for name in names if spelt(name) == f"{spelt(store.subject)}_id")
    return "id" if is_last else next(own, "")


def run_statement(walk: Walk, arguments: Arguments) -> Meaning | None:
    """SQL that is written out. Its placeholders are paired with the values, in order."""
    if walk.is_typed:
        # A context, and a variable to fill, may come first.
        starts = (index for index, each in enumerate(arguments.positions[:3]) if each.text or each.subject)
        arguments = Arguments(arguments.positions[next(starts, 0) :], arguments.keywords)
    statement = arguments.positions[0] if arguments.positions else UNKNOWN
    text = (statement.text or statement.subject)[:_LONGEST_STATEMENT]
    match = _STATEMENT.match(text) if text else None
    if match is None:
        return None
    action = next(action for action in Action if match.groupdict().get(action))
    query = perform(walk, begin(walk, action, Meaning(subject=match["table"])))
    query.is_narrowed = "*" not in (match["fields"] or "")
    bound = [item for given in arguments.all[1:] if not _shapes_rows(walk, given) for item in _each(given)]
    values = [*statement.arguments, *bound]
    where = _WHERE.search(text)
    named = {str(key): held for given in arguments.all[1:] for key, held in (given.fields or {}).items()}
    listed = _INSERTED.search(text)
    inserted = re.findall(r"\w+", listed[1]) if listed else []
    for position, placeholder in enumerate(_PLACEHOLDER.finditer(text)):
        held = named.get(_NAME_IN_PLACEHOLDER.sub(r"\1", placeholder[2]))
        origins = (held or values[min(position, len(values) - 1)]).origins if values else NO_ORIGINS
        name = placeholder[1] or "".join(inserted[position : position + 1])
        is_key = where and placeholder.start() > where.start()
        (query.keys if is_key else query.values).append(Column(spelt(name), origins))
    # A cursor gives up its rows in a later call.
    record = walk.carried["%rows"] = record_of(walk, query)
    return record


def _shapes_rows(walk: Walk, given: Meaning) -> bool:
    """Whether it is a function or a type that says what to make of a row, and so no value to bind."""
    is_type = walk.is_typed and not given.origins and given.name.rpartition(".")[2][:1].isupper()
    return bool(given.routines or is_type)


def _each(value: Meaning) -> list[Meaning]:
    return list(value.fields.values()) if value.fields and not value.query else [value]
