"""Record what a piece of work reads, so that its result can be kept until one of those things changes.

Work reads files, and asks questions about the project as a whole, such as what an import means. Each has a
bit, and what was read is the union of those bits. Where two share a bit, some work is redone for nothing.
"""

import zlib
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec

from contract.scan.cache import content_digest

Answer = TypeVar("Answer")

# Set by work that met something passing, such as a file that could not be read.
UNSETTLED = 1
FIRST_FILE_BIT = 1024


class Asked(NamedTuple):
    question: str
    arguments: tuple[str, ...]
    answer: bytes
    bit: int


def condensed(answer: object) -> bytes:
    encoded = msgspec.msgpack.encode(answer)
    return encoded if len(encoded) <= 32 else content_digest(encoded).encode()


class Reads:
    """Whatever holds on to a result must hold on to its `mask`, and add that when it hands the result out."""

    def __init__(self) -> None:
        self.begin({})

    def begin(self, bits: dict[str, int]) -> None:
        self.mask = 0
        self.newly_asked: list[Asked] = []
        self._bits = bits
        self._masks: dict[str, int] = {}
        self._answers: dict[tuple[str, tuple[str, ...]], tuple[Any, int]] = {}

    def note(self, path: str) -> None:
        mask = self._masks.get(path)
        if mask is None:
            mask = self._masks[path] = 1 << self._bits[path] if path in self._bits else 0
        self.mask |= mask

    def ask(
        self, name: str, arguments: tuple[str, ...], find: Callable[..., Answer], about: object
    ) -> Answer:
        """The asker depends on the answer, and not on what was read to find it."""
        known = self._answers.get((name, arguments))
        if known is None:
            outer, self.mask = self.mask, 0
            try:
                answer = find(about, *arguments)
            except Exception:
                self.mask = UNSETTLED
                raise
            bit = self._bit_for(arguments) if self._bits else 0
            known = self._answers[name, arguments] = answer, 1 << bit | self.mask & UNSETTLED
            self.mask = outer
            if self._bits:
                self.newly_asked.append(Asked(name, arguments, condensed(answer), bit))
        result: Answer = known[0]
        self.mask |= known[1]
        return result

    def _bit_for(self, arguments: tuple[str, ...]) -> int:
        """A question whose first argument is a file shares that file's bit."""
        if arguments and arguments[0] in self._bits:
            return self._bits[arguments[0]]
        return 1 + zlib.crc32("\0".join(arguments).encode(errors="replace")) % (FIRST_FILE_BIT - 1)
