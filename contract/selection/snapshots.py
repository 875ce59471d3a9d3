"""A project's files as git holds them, in a commit or in the index. Nothing is checked out."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from contract.errors import UnreadableFileError
from contract.git import GitError, ObjectReader, Repository
from contract.target import MAX_FILE_BYTES, TOO_LARGE

MAX_LINK_HOPS = 8
LOST = "git's copy of it is missing or damaged"

_LINK, _SUBMODULE = "120000", "160000"


class Blob(NamedTuple):
    name: str
    """Git's hash of the content."""
    is_link: bool
    store: ObjectReader


class Snapshot(msgspec.Struct, frozen=True):
    blobs: Mapping[str, Blob] = {}
    absent: Mapping[str, str] = {}
    """Why a submodule's files are not here, by its path."""

    def within(self, folder: str) -> "Snapshot":
        if not folder:
            return self
        prefix = f"{folder}/"
        return Snapshot(
            {path[len(prefix) :]: blob for path, blob in self.blobs.items() if path.startswith(prefix)},
            {path[len(prefix) :]: why for path, why in self.absent.items() if path.startswith(prefix)},
        )

    def read(self, path: str) -> bytes:
        try:
            size, content = self.peek(path)
        except GitError:
            raise UnreadableFileError(LOST) from None
        if size > MAX_FILE_BYTES:
            raise UnreadableFileError(TOO_LARGE)
        return content

    def peek(self, path: str) -> tuple[int, bytes]:
        """The file's size, and as much of it as a scan would read."""
        blob = self.blobs[path]
        return blob.store.read(blob.name, MAX_FILE_BYTES)

    def resolve(self, path: str) -> str | None:
        """Where a link leads, unless that is out of the snapshot."""
        path = posixpath.normpath(path)
        for _ in range(MAX_LINK_HOPS):
            if path not in self.blobs or not self.blobs[path].is_link:
                break
            destination = os.fsdecode(self.peek(path)[1])
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), destination))
        return None if path.partition("/")[0] in ("", "..") else path


def of_commit(repository: Repository, commit: str) -> Snapshot:
    rows = _rows(repository.run("ls-tree", "-r", "-z", commit))
    return _assemble(repository, ((mode, name, path) for (mode, _, name), path in rows))


def of_index(repository: Repository) -> Snapshot:
    rows = list(_rows(repository.run("ls-files", "--stage", "-z", index=repository.index_in_use())))
    if unmerged := next((path for (_, _, stage), path in rows if stage != "0"), None):
        raise GitError(f"{unmerged} has a conflict that is not resolved")
    return _assemble(repository, ((mode, name, path) for (mode, name, _), path in rows))


def _rows(output: str) -> Iterator[tuple[list[str], str]]:
    for row in output.split("\0")[:-1]:
        columns, _, path = row.partition("\t")
        yield columns.split(" "), path


def _assemble(repository: Repository, rows: Iterator[tuple[str, str, str]]) -> Snapshot:
    store = ObjectReader(repository)
    blobs: dict[str, Blob] = {}
    absent: dict[str, str] = {}
    for mode, name, path in rows:
        if ".." in path and ".." in path.split("/"):
            raise GitError(f"it holds the path {path}, which leads out of the repository")
        if mode != _SUBMODULE:
            blobs[path] = Blob(name, mode == _LINK, store)
        elif inner := _of_submodule(repository, path, name):
            blobs |= {f"{path}/{inside}": blob for inside, blob in inner.blobs.items()}
            absent |= {f"{path}/{inside}": why for inside, why in inner.absent.items()}
        else:
            absent[path] = "a submodule whose commit is not fetched"
    return Snapshot(blobs, absent)


def _of_submodule(parent: Repository, path: str, commit: str) -> Snapshot | None:
    folder = parent.top / path
    if Path(os.path.realpath(folder)) != folder or not os.path.lexists(folder / ".git"):
        return None
    try:
        return of_commit(Repository(parent.program, folder), commit)
    except GitError:
        return None
