"""Treat a module's own list or mapping of records as a table."""

from __future__ import annotations

from domains.security.surface.trace import Action, Column, Source
from domains.security.surface.walk import queries
from domains.security.surface.walk.meanings import UNKNOWN, Meaning
from domains.security.surface.walk.state import Arguments, Walk


def look_up(walk: Walk, table: Meaning, key: Meaning) -> Meaning:
    query = queries.perform(walk, queries.begin(walk, Action.READ, table))
    query.keys = [Column("", key.origins)] if key.origins else []
    return queries.record_of(walk, query)


def store(walk: Walk, table: Meaning, key: Meaning, value: Meaning) -> None:
    row = queries.begin(walk, Action.CREATE, table)
    row.values = [Column("", key.origins), *queries.columns(value)]
    queries.perform(walk, row)


def call(walk: Walk, table: Meaning, name: str, arguments: Arguments) -> Meaning:
    sorts = walk.vocabulary.of_name(f"%memory.{name}")
    first = arguments.positions[0] if arguments.positions else UNKNOWN
    if "gathers" in sorts:
        store(walk, table, UNKNOWN, first)
        return UNKNOWN
    if "deletes" in sorts:
        removal = queries.begin(walk, Action.DELETE, table)
        removal.keys = [Column("", first.origins)]
        return queries.record_of(walk, queries.perform(walk, removal))
    if not first.routines:
        return look_up(walk, table, first)
    # What a callback compares each record with is the key.
    each = look_up(walk, table, UNKNOWN)
    assert each.query is not None
    answer = walk.call(first, Arguments([each], {}))
    walk.is_live = True
    if "iterates" in sorts and "filters" not in sorts:
        return answer
    keys = frozenset(origin for origin in answer.origins if origin.source is not Source.RECORD)
    each.query.keys = [Column("", keys)] if keys else []
    return queries.record_of(walk, each.query)
