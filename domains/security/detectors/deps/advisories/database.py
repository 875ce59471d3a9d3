"""The stored advisories: one SQLite file for each ecosystem, which is only ever replaced whole."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import msgspec

from contract.scan.cache import cache_folder
from domains.security.detectors.deps.advisories.advisory import Advisory
from domains.security.detectors.deps.ecosystems import Ecosystem

FORMAT_VERSION = 1

SCHEMA = """
    CREATE TABLE advisories (package TEXT, id TEXT, modified TEXT, body BLOB, PRIMARY KEY (package, id));
    CREATE TABLE edition (identity TEXT, advisories INTEGER, newest TEXT);
"""


class NoDataError(Exception):
    """The message says whether the data is missing or damaged."""


@dataclass(frozen=True, slots=True)
class Edition:
    identity: str
    """Differs from one import to the next."""
    advisories: int
    newest: date
    """When an advisory was last changed. The import's own date would mislead: it can be of old data."""


def stored_folder() -> Path:
    return cache_folder() / "advisories"


@dataclass(frozen=True, slots=True)
class Database:
    folder: Path
    ecosystem: Ecosystem

    @property
    def path(self) -> Path:
        return self.folder / f"{self.ecosystem}-{FORMAT_VERSION}.sqlite"

    def edition(self) -> Edition:
        with self._connect() as connection:
            [(identity, advisories, newest)] = connection.execute("SELECT * FROM edition")
            return Edition(identity, advisories, date.fromisoformat(newest))

    def advisories(self, names: Iterable[str]) -> dict[str, list[Advisory]]:
        """By the normalised name of the package."""
        found = defaultdict(list)
        decoder = msgspec.msgpack.Decoder(Advisory)
        query = "SELECT package, body FROM advisories WHERE package IN (SELECT value FROM json_each(?))"
        with self._connect() as connection:
            for name, body in connection.execute(query, [msgspec.json.encode(list(names)).decode()]):
                found[name].append(decoder.decode(body))
        return found

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        if not self.path.is_file():
            raise NoDataError(f"there is no advisory data for {self.ecosystem}")
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as connection:
                yield connection
        except (sqlite3.Error, ValueError, TypeError):
            raise NoDataError(f"the advisory data for {self.ecosystem} is damaged") from None
