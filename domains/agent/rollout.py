"""Read the visible reasoning summaries of a Codex rollout. No other module sees a rollout's bytes."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from contract.scan.cache import content_digest

MAX_RECORD_BYTES = 8_000_000
BLOCK_BYTES = 65_536
ANCHOR_BYTES = 512

_TRUSTED_FOLDERS = ("sessions", "archived_sessions")


class RolloutError(Exception):
    """The rollout cannot be read. The message is the reason, and holds nothing that the event gave."""


# Only these keys are decoded, so private reasoning and prompts never become objects.
class _Part(msgspec.Struct):
    type: str = ""
    text: str = ""


class _Item(msgspec.Struct):
    type: str = ""
    summary: msgspec.Raw = msgspec.Raw(b"null")


class _Line(msgspec.Struct):
    type: str = ""
    timestamp: str = ""
    payload: msgspec.Raw = msgspec.Raw(b"{}")


_LINE, _ITEM = msgspec.json.Decoder(_Line), msgspec.json.Decoder(_Item)
_PARTS = msgspec.json.Decoder(list[_Part] | None)


@dataclass(frozen=True, slots=True)
class Record:
    """One complete line."""

    end: int
    summaries: tuple[str, ...] = ()
    timestamp: str = ""
    digest: str = ""
    is_damaged: bool = False


class Rollout:
    def __init__(self, stream: BinaryIO, name: str) -> None:
        status = os.fstat(stream.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise RolloutError("the rollout is not a regular file")
        self._stream = stream
        self.name = name
        self.size = status.st_size
        # Not the path, since Codex moves a rollout when it archives it.
        self.identity = content_digest(f"{status.st_dev} {status.st_ino}".encode())

    def anchor(self, offset: int) -> str:
        """Changes if the file is written anew in place, even to the same length."""
        length = min(offset, ANCHOR_BYTES)
        return content_digest(self._read(0, length) + self._read(offset - length, length))

    def records(self, offset: int) -> Iterator[Record]:
        """Oldest first. A last line without its end is still being written, and is left for next time."""
        self._stream.seek(offset)
        while offset < self.size:
            line = tail = self._stream.readline(MAX_RECORD_BYTES)
            offset += len(line)
            is_whole = line.endswith(b"\n")
            while not tail.endswith(b"\n"):
                if len(line) < MAX_RECORD_BYTES or not (tail := self._stream.readline(BLOCK_BYTES)):
                    return
                offset += len(tail)
            # A long line is usually a tool's output or a picture, and then nothing is lost with it.
            yield _parse(line, offset) if is_whole else Record(offset, is_damaged=_is_reasoning(line))

    def start_of_newest(self, wanted: int) -> tuple[int, int]:
        """The offset of the last line that has older summaries than those wanted, and how many it has."""
        for offset in self._line_starts_backwards():
            if record := next(self.records(offset), None):
                wanted -= len(record.summaries)
                if wanted < 0:
                    return offset, -wanted
        return 0, 0

    def _line_starts_backwards(self) -> Iterator[int]:
        for end in range(self.size, 0, -BLOCK_BYTES):
            start = max(end - BLOCK_BYTES, 0)
            block = self._read(start, end - start)
            position = len(block)
            while (position := block.rfind(b"\n", 0, position)) >= 0:
                yield start + position + 1
        yield 0

    def _read(self, offset: int, length: int) -> bytes:
        self._stream.seek(offset)
        return self._stream.read(length)


@contextmanager
def open_rollout(named: str | None) -> Iterator[Rollout]:
    """Raises `RolloutError`, also for a failure while it is being read."""
    if not named or "\0" in named:
        raise RolloutError("the agent names no rollout")
    path = Path(os.path.realpath(named))
    home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
    if not any(path.is_relative_to(os.path.realpath(home / folder)) for folder in _TRUSTED_FOLDERS):
        raise RolloutError("the rollout is not in Codex's folder of sessions, so it is not read")
    if path.suffix != ".jsonl":
        raise RolloutError("the rollout is not a plain .jsonl file")
    try:
        with open(path, "rb", opener=_without_waiting) as stream:
            yield Rollout(stream, path.name)
    except FileNotFoundError:
        raise RolloutError("the rollout is missing") from None
    except OSError as error:
        raise RolloutError(f"the rollout cannot be read: {error.strerror}") from None


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0))


def _parse(text: bytes, end: int) -> Record:
    if text.isspace():
        return Record(end)
    try:
        line = _LINE.decode(text)
        if line.type != "response_item" or (item := _ITEM.decode(line.payload)).type != "reasoning":
            return Record(end)
        parts = _PARTS.decode(item.summary) or ()
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return Record(end, is_damaged=True)
    summaries = tuple(part.text for part in parts if part.type == "summary_text")
    return Record(end, summaries, line.timestamp, content_digest(text.strip()))


def _is_reasoning(start: bytes) -> bool:
    return b'"reasoning"' in start or b'"summary_text"' in start
