"""The target: a project's selected files, and the means that detectors share to work on them."""

import io
import os
import stat
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from contract.decoding import decode
from contract.errors import UnreadableFileError
from contract.scan.cache import Cache, content_digest
from contract.scan.reads import UNSETTLED, Recorder
from contract.scan.workers import Workers

Built = TypeVar("Built")
Role = Literal["source", "test", "vendored", "generated", "minified"]
Progress = Callable[[str, int, int], None]
Memory = dict[Callable[..., Any], tuple[object, Any]]
"""What `Target.lasting` has built. Whoever scans more than once hands the same one to each scan."""

MAX_FILE_BYTES = 20_000_000
TOO_LARGE = f"larger than {MAX_FILE_BYTES // 10**6} MB"

# Follow no link, and do not wait on a pipe. Each platform has only some of these flags.
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class SourceFile(msgspec.Struct, frozen=True):
    path: str
    language: str | None
    role: Role = "source"
    size: int = 0
    digest: str | None = None
    """Of the content when the scan began; none for a file that is binary or cannot be read."""

    @property
    def is_code(self) -> bool:
        return self.language not in (None, "template")


def no_progress(label: str, done: int, total: int) -> None:
    """For a scan that nobody watches."""


@dataclass(eq=False)
class Target:
    root: Path
    files: Mapping[str, SourceFile]
    """Every selected file of any type, sorted, by its POSIX path from the root."""
    workers: Workers = field(default_factory=Workers)
    cache: Cache = field(default_factory=Cache)
    progress: Progress = no_progress
    """Call it with a label, the work done and the total."""
    memory: Memory = field(default_factory=dict, repr=False)
    data: Path | None = None
    """Where outside data, such as advisories, is to be read in place of the user's own."""
    fetch: Callable[[str], bytes] | None = None
    """Reads a file, if they are not those of the working tree."""
    recorder: Recorder = field(default_factory=Recorder, repr=False)
    requests: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each domain that was asked for, what the caller named for it, such as an address."""
    contents: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """The files that need not be read again."""
    _built: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False, repr=False)

    def read(self, path: str) -> bytes:
        """The file's bytes, or `UnreadableFileError`."""
        self.recorder.note(path)
        try:
            return self._read(path)
        except UnreadableFileError:
            self.recorder.note(UNSETTLED)
            raise

    def _read(self, path: str) -> bytes:
        if path not in self.files:
            raise UnreadableFileError("not among the selected files")
        if path in self.contents:
            return self.contents[path]
        data = self.fetch(path) if self.fetch else read_regular_file(f"{self.root}/{path}")
        # Results are cached under the digest, so they must come from the content that it stands for.
        if self.files[path].digest not in (None, content_digest(data)):
            raise UnreadableFileError("changed while it was being scanned")
        return data

    def text(self, path: str) -> str:
        """The text that all line and column numbers refer to, or `UnreadableFileError`."""
        data = self.read(path)
        try:
            return decode(data, self.files[path].language)
        except (SyntaxError, LookupError, UnicodeError):
            raise UnreadableFileError("neither UTF-8 nor in an encoding that its coding line names") from None

    def digest(self, path: str) -> str:
        """A hash of the file's content, or `UnreadableFileError`."""
        self.recorder.note(path)
        file = self.files.get(path)
        return file.digest if file and file.digest else content_digest(self.read(path))

    def shared(self, build: Callable[["Target"], Built]) -> Built:
        """`build(target)`, made once in a scan however many detectors ask for it."""
        if build not in self._built:
            self._built[build] = build(self)
        built: Built = self._built[build]
        return built

    def lasting(self, build: Callable[..., Built], *arguments: object) -> Built:
        """`build(*arguments)`, kept for later scans in this process until other arguments are given.

        Those scans may be of other revisions, so what is kept must hold no target, and must know files
        by their digests.
        """
        if build not in self.memory or self.memory[build][0] != arguments:
            self.memory[build] = arguments, build(*arguments)
        built: Built = self.memory[build][1]
        return built

    def __reduce__(self) -> tuple[type["Target"], tuple[object, ...]]:
        """A worker needs the files, but not the progress display or all that was built from them."""
        return Target, (
            self.root,
            self.files,
            self.workers,
            self.cache,
            no_progress,
            {},
            self.data,
            self.fetch,
            self.recorder,
            self.requests,
        )


def read_regular_file(path: str | Path, limit: int = -1) -> bytes:
    """Read a file, or its first `limit` bytes, with the care that a hostile tree calls for."""
    try:
        with io.FileIO(os.open(path, _OPEN_FLAGS)) as stream:
            status = os.fstat(stream.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableFileError("not a regular file")
            if limit < 0 and status.st_size > MAX_FILE_BYTES:
                raise UnreadableFileError(TOO_LARGE)
            return stream.read(limit if limit < status.st_size else -1)
    except OSError as error:
        raise UnreadableFileError(error.strerror or str(error)) from None
