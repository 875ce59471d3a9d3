"""Remember where an agent's session began, and what it has been told."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from contract.changes.revisions import Change
from contract.errors import ConfigurationError
from contract.saving import save, taking_turns
from contract.scan.cache import cache_folder, content_digest, create_cache_folder
from contract.scan.pairing import Mark

SECONDS_KEPT = 30 * 24 * 3600


class Work(msgspec.Struct):
    """The session's work in one project."""

    commit: str | None
    """Fixed at the start, so that the agent cannot hide a flaw by committing it."""
    inherited: list[Mark] = []
    told: set[str] = set()

    @property
    def change(self) -> Change:
        return Change(self.commit, inherited=self.inherited, is_anchored=True)


class Session(msgspec.Struct):
    version: Literal[1] = 1
    projects: dict[str, Work] = {}
    """By their roots. The first is the one that it began in."""


def sessions_folder() -> Path:
    return cache_folder() / "sessions"


def session_folder(name: str) -> Path:
    """Whatever is kept in it is forgotten with the session."""
    folder = sessions_folder() / content_digest(name.encode(errors="replace"))
    with suppress(OSError):
        create_cache_folder(cache_folder())
        if not folder.exists():
            _forget_old(folder.parent)
    return folder


@contextmanager
def open_session(name: str) -> Iterator[Session]:
    """Hooks of one session take turns. Where nothing can be stored, each is the session's first."""
    folder = session_folder(name)
    file, session = folder / "session.json", Session()
    with ExitStack() as cleanup:
        with suppress(ConfigurationError, OSError, ValueError, msgspec.DecodeError):
            cleanup.enter_context(taking_turns(folder))
            session = msgspec.json.decode(file.read_bytes(), type=Session)
        yield session
        with suppress(ConfigurationError):
            save(file, msgspec.json.encode(session).decode())


def _forget_old(sessions: Path) -> None:
    for folder in sessions.glob("*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - SECONDS_KEPT:
                shutil.rmtree(folder)
