"""Write a user's file so that neither a kill nor a second writer can lose what it holds."""

import glob
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from contract.errors import ConfigurationError


def save(path: Path, text: str, *, executable: bool = False) -> None:
    """The file is replaced in one step. It keeps its mode, and a link to it stays a link."""
    path = Path(os.path.realpath(path))
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    with _explaining(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("x", encoding="utf-8", newline="") as stream:
                stream.write(text)
                stream.flush()
                os.fsync(stream.fileno())
            if path.exists():
                shutil.copymode(path, partial)
            if executable:
                partial.chmod(partial.stat().st_mode | 0o111)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def save_edited(path: Path, text: str) -> None:
    """Keeps Windows' line ends where the file has them, so that a diff shows only the edit."""
    with _explaining(path):
        has_crlf = path.exists() and b"\r\n" in path.read_bytes()
    save(path, text.replace("\n", "\r\n") if has_crlf else text)


def remove_partials(path: Path) -> None:
    """Those that a killed `save` left behind. Only for one whose turn it is."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}"):
        partial.unlink()


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Hold this from reading a file in the folder until it is saved."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with _explaining(folder):
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ConfigurationError(f"{path}: {error.strerror}; make it writable") from None
