"""A taint: where a value came from, what it can still harm, and the way that it took."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, TypeAlias

import msgspec

from contract.code import ir

# The slot of a taint whose source is in the function under analysis or below it, not in a caller.
OWN: Final = -1
# The mark of a value that the function under analysis is the first to build into a longer text.
BUILT_HERE: Final = 1
# The bits for marks that make a value safer. Every other bit makes it more dangerous.
ASSURANCES: Final = 0b11111110

# Each subset of the facets is a taint of its own, so their number must be bounded.
_MOST_ALIKE = 3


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

    def guessed(self, times: int = 1) -> Taint:
        return Taint(self.label, self.live, self.guesses + times, self.slot, self.trace)

    def with_live(self, live: int) -> Taint:
        return self if live == self.live else Taint(self.label, live, self.guesses, self.slot, self.trace)


Taints: TypeAlias = tuple[Taint, ...]


def merge(left: Taints, right: Taints) -> Taints:
    """Both sets, less any taint that another makes redundant. Returns `left` itself if nothing is new."""
    if not left or left is right:
        return right
    for taint in right:
        for known in left:
            if known is taint or _covers(known, taint):
                break
        else:
            left = _with(left, taint)
    return left


def fused_alike(taints: Taints) -> Taints:
    """One taint for each label and number of guesses."""
    fused: dict[tuple[str, int], Taint] = {}
    for taint in taints:
        key = taint.label, taint.guesses
        fused[key] = _fused(fused.get(key, taint), taint)
    return tuple(fused.values())


def _covers(one: Taint, other: Taint) -> bool:
    return (
        one.label == other.label
        and one.guesses <= other.guesses
        and not (other.live ^ ASSURANCES) & ~(one.live ^ ASSURANCES)
    )


def _with(taints: Taints, new: Taint) -> Taints:
    kept = [known for known in taints if not _covers(new, known)]
    if len(kept) >= _MOST_ALIKE:
        alike = [known for known in kept if known.label == new.label and known.guesses == new.guesses]
        if len(alike) >= _MOST_ALIKE:
            return _with(
                tuple(kept), _fused(new, min(alike, key=lambda known: (known.live ^ new.live).bit_count()))
            )
    return (*kept, new)


def _fused(one: Taint, other: Taint) -> Taint:
    """A taint that covers both, with the history of the more dangerous."""
    live = ((one.live ^ ASSURANCES) | (other.live ^ ASSURANCES)) ^ ASSURANCES
    return min(one, other, key=lambda taint: -taint.live.bit_count()).with_live(live)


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
