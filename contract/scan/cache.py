"""A store of bytes under keys made from content. It may forget anything, but never answers wrongly."""

import hashlib
import io
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import msgspec

MAX_CACHE_BYTES = 512_000_000
SECONDS_TO_WAIT_FOR_LOCK = 5
SECONDS_PER_HOUR = 3600

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, used INTEGER, checksum INTEGER, value BLOB)
"""

# By process, since a forked worker must not use its parent's.
_Idle = dict[tuple[int, Path], sqlite3.Connection]
_IDLE: ContextVar[_Idle | None] = ContextVar("idle connections", default=None)


def content_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def values_digest(*values: object) -> str:
    """Of values whose `repr` is the same in every process."""
    return content_digest(ascii(values).encode())


def cache_folder() -> Path:
    if chosen := os.environ.get("AUDIT_CACHE_DIR"):
        return Path(chosen).absolute()
    return default_cache_folder()


def default_cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("audit-platform", appauthor=False)


def create_cache_folder(folder: Path) -> None:
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700, parents=True)
        # CI services keep caches inside the checkout, where this one must not be scanned or committed.
        (folder / ".gitignore").write_text("*\n")


@cache
def installation_digest(*folders: Path) -> str:
    """Changes with our code and data under `folders`, with Python, and with any installed library."""
    libraries = Path(msgspec.__file__).parent.parent.glob("*.dist-info")
    parts = [sys.version, *sorted(library.name for library in libraries)]
    for folder in folders:
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__", "corpus"})
            for name in sorted(names):
                with io.FileIO(f"{parent}/{name}") as file:
                    parts.append(name + content_digest(file.readall()))
    return content_digest("\0".join(parts).encode())


class Cache(msgspec.Struct, frozen=True):
    """Holds no connection, so it can be used from any process. Without a folder it keeps nothing."""

    folder: Path | None = None
    salt: str = ""
    max_bytes: int = MAX_CACHE_BYTES

    def get_many(self, keys: Iterable[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        if self.folder is None:
            return found
        hour, to_refresh = _current_hour(), []
        with _forgiving(self.folder), _connect(self.folder) as database:
            for key in keys:
                salted = self._salted(key)
                query = "SELECT used, checksum, value FROM entries WHERE key = ?"
                for used, checksum, value in database.execute(query, (salted,)):
                    if isinstance(value, bytes) and checksum == _checksum(salted, value):
                        found[key] = value
                        if used != hour:
                            to_refresh.append((hour, salted))
            database.executemany("UPDATE entries SET used = ? WHERE key = ?", to_refresh)
        return found

    def put_many(self, values: Mapping[str, bytes]) -> None:
        if self.folder is None or not values:
            return
        hour = _current_hour()
        salted = ((self._salted(key), value) for key, value in values.items())
        rows = [(key, hour, _checksum(key, value), value) for key, value in salted]
        with _forgiving(self.folder), _connect(self.folder) as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
            self._prune(database)

    def _prune(self, database: sqlite3.Connection) -> None:
        """Drop the half that was used longest ago; SQLite fills the freed pages before it grows."""
        [(size,)] = database.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        if size > self.max_bytes:
            database.execute(
                "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY used, rowid"
                " LIMIT (SELECT (count(*) + 1) / 2 FROM entries))"
            )

    def _salted(self, key: str) -> bytes:
        return hashlib.sha256(f"{self.salt}\0{key}".encode(errors="surrogatepass")).digest()


def _current_hour() -> int:
    return int(time.time() // SECONDS_PER_HOUR)


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))


def _database(folder: Path) -> Path:
    return folder / "cache-1.sqlite"


@contextmanager
def staying_connected() -> Iterator[None]:
    """After an edit, modules are fetched one by one, and to connect costs more than to fetch."""
    idle: _Idle = {}
    token = _IDLE.set(idle)
    try:
        yield
    finally:
        _IDLE.reset(token)
        for database in idle.values():
            database.close()


@contextmanager
def _connect(folder: Path) -> Iterator[sqlite3.Connection]:
    idle, key = _IDLE.get(), (os.getpid(), folder)
    with ExitStack() as cleanup:
        if database := idle.pop(key, None) if idle else None:
            cleanup.callback(database.close)
        else:
            create_cache_folder(folder)
            database = sqlite3.connect(_database(folder), timeout=SECONDS_TO_WAIT_FOR_LOCK)
            cleanup.callback(database.close)
            # Losing the cache to a power cut costs one slow scan; syncing would slow every scan.
            database.execute("PRAGMA synchronous = OFF")
            # Values run to megabytes, and each page costs a system call.
            database.execute("PRAGMA page_size = 16384")
            database.execute(_SCHEMA)
        with database:
            yield database
        if idle is not None:
            idle[key] = database
            cleanup.pop_all()


@contextmanager
def _forgiving(folder: Path) -> Iterator[None]:
    """A cache that is locked, full or read-only is done without; a corrupt one is started afresh."""
    try:
        yield
    except (OSError, sqlite3.OperationalError):
        pass
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        with suppress(OSError):
            _database(folder).unlink()
