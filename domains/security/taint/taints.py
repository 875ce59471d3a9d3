"""A taint: where a value came from, what it can still harm, and the way that it took."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, TypeAlias

import msgspec

from contract.code import ir

# The slot of a taint whose source is in the function under analysis or below it, not in a caller.
OWN: Final = -1
# The mark of a value that the function under analysis has built into a longer text.
BUILT_HERE: Final = 1


class Step(msgspec.Struct, frozen=True, eq=False, gc=False):
    """One place on a trace. For a call, `inside` holds the steps taken in the callee."""

    previous: Step | None
    path: str
    at: ir.Span
    note: str
    inside: Step | None = None


class Taint(msgspec.Struct, frozen=True, eq=False, gc=False):
    """`live` has a bit for each facet that can still do harm and each mark that has been set.

    `guesses` counts the unresolved calls on the way. `slot` says which of the caller's taints this stands
    for, which lets one summary serve every caller that passes the same kinds of taint.
    """

    label: str
    live: int
    guesses: int
    slot: int
    trace: Step | None

    def through(self, path: str, at: ir.Span, note: str) -> Taint:
        return Taint(self.label, self.live, self.guesses, self.slot, Step(self.trace, path, at, note))

    def with_live(self, live: int) -> Taint:
        return self if live == self.live else Taint(self.label, live, self.guesses, self.slot, self.trace)


Taints: TypeAlias = tuple[Taint, ...]


def merge(left: Taints, right: Taints) -> Taints:
    """Both sets, less any taint that another makes redundant. Returns `left` itself if nothing is new."""
    if not left:
        return right
    for taint in right:
        if not any(_covers(known, taint) for known in left):
            left = (*[known for known in left if not _covers(taint, known)], taint)
    return left


def _covers(one: Taint, other: Taint) -> bool:
    return one.live == other.live and one.label == other.label and one.guesses <= other.guesses


def steps(trace: Step | None) -> Iterator[Step]:
    """A trace from its source onwards, with calls unfolded."""
    pending: list[tuple[Step, bool]] = [(trace, False)] if trace else []
    while pending:
        step, is_due = pending.pop()
        if is_due:
            yield step
            continue
        if step.inside:
            pending.append((step.inside, False))
        pending.append((step, True))
        if step.previous:
            pending.append((step.previous, False))
