"""Build databases from OSV records."""

import os
import sqlite3
import uuid
from collections.abc import Collection, Iterable
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path

import msgspec

from contract.errors import ConfigurationError
from domains.security.detectors.deps.advisories.database import SCHEMA, Database
from domains.security.detectors.deps.advisories.osv import Record
from domains.security.detectors.deps.ecosystems import Ecosystem

# Of two copies of a record, the later holds. A withdrawn one has no body, and is dropped at the end.
_INSERT = """
    INSERT INTO advisories VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET modified = excluded.modified, body = excluded.body
    WHERE excluded.modified > modified
"""


def build_databases(records: Iterable[Record], folder: Path, wanted: Collection[Ecosystem]) -> list[Database]:
    """Write a database into the empty `folder` for each of the `wanted` ecosystems that the records are of.

    A record of several ecosystems does not count for that. npm's archive has a few that also name Maven
    packages, and a Maven database of only those would call everything else clean.
    """
    connections: dict[Ecosystem, sqlite3.Connection] = {}
    covered: set[str] = set()
    with ExitStack() as cleanup:
        for record in records:
            _check_date(record)
            if len(record.ecosystems) == 1:
                covered |= record.ecosystems
            for ecosystem, name, advisory in record.advisories():
                if ecosystem not in wanted:
                    continue
                if ecosystem not in connections:
                    connections[ecosystem] = cleanup.enter_context(
                        closing(_create(Database(folder, ecosystem)))
                    )
                body = None if record.withdrawn else msgspec.msgpack.encode(advisory)
                connections[ecosystem].execute(_INSERT, (name, record.id, record.modified, body))
        built = [ecosystem for ecosystem in sorted(connections) if ecosystem in covered]
        return [Database(folder, ecosystem) for ecosystem in built if _finish(connections[ecosystem])]


def install(database: Database, folder: Path) -> Database:
    """Put a finished database in the place of the old one, in one step."""
    installed = Database(folder, database.ecosystem)
    with database.path.open("r+b") as file:
        os.fsync(file.fileno())
    database.path.replace(installed.path)
    return installed


def _check_date(record: Record) -> None:
    try:
        date.fromisoformat(record.modified[:10])
    except ValueError:
        raise ConfigurationError(
            f'{record.id}: "modified" is not a date; mend or remove the record'
        ) from None


def _create(database: Database) -> sqlite3.Connection:
    connection = sqlite3.connect(database.path)
    # A file that is not finished is never used, so it needs no journal.
    connection.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
    return connection


def _finish(connection: sqlite3.Connection) -> bool:
    """Whether any advisory is in force."""
    connection.execute("DELETE FROM advisories WHERE body IS NULL")
    [(advisories, newest)] = connection.execute("SELECT count(DISTINCT id), max(modified) FROM advisories")
    if advisories:
        connection.execute(
            "INSERT INTO edition VALUES (?, ?, ?)", (uuid.uuid4().hex, advisories, newest[:10])
        )
    connection.commit()
    return bool(advisories)
