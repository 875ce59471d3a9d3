"""The small tree that a pattern is reduced to, with its flags already applied.

A set of characters is a bit mask. Bits 0 to 127 are ASCII, the next two stand for the edges of the subject,
and the rest are samples of other characters.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, TypeAlias

NEWLINE: Final = 1 << ord("\n")
START: Final = 1 << 128
END: Final = 1 << 129
ANYTHING: Final = -1


@dataclass(frozen=True, slots=True)
class Characters:
    """One character of a set."""

    mask: int


@dataclass(frozen=True, slots=True)
class Guard:
    """A test of the characters on both sides of a position. One that is not `exact` tests more than that."""

    before: int = ANYTHING
    after: int = ANYTHING
    exact: bool = True


@dataclass(frozen=True, slots=True)
class Backreference:
    """The text of an earlier group, which is made of these characters."""

    mask: int


@dataclass(frozen=True, slots=True)
class Sequence:
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """Alternatives, in the order in which they are tried."""

    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    body: Node
    least: int
    most: int
    greedy: bool


@dataclass(frozen=True, slots=True)
class Atomic:
    body: Node


@dataclass(frozen=True, slots=True)
class Lookahead:
    """A test that is too long for a `Guard`. It may be positive or negative."""

    body: Node


Node: TypeAlias = Characters | Guard | Backreference | Sequence | Choice | Repeat | Atomic | Lookahead

TEXT_START: Final = Guard(before=START)
TEXT_END: Final = Guard(after=END)
# Python's `$`, which also holds before a newline that ends the subject.
LAST_LINE_END: Final = Choice((TEXT_END, Guard(after=NEWLINE, exact=False)))
UNKNOWN_TEST: Final = Guard(exact=False)


@dataclass(frozen=True, slots=True)
class Pattern:
    """`alphabet` is the mask of every character."""

    root: Node
    alphabet: int


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, Sequence | Choice):
            pending += node.parts
        elif isinstance(node, Repeat | Atomic | Lookahead):
            pending.append(node.body)


def consumed(node: Node) -> int:
    """The characters that a match of `node` can contain."""
    match node:
        case Characters() | Backreference():
            return node.mask
        case Repeat() | Atomic():
            return consumed(node.body)
        case Sequence() | Choice():
            mask = 0
            for part in node.parts:
                mask |= consumed(part)
            return mask
    return 0
