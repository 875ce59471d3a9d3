"""Remember results that depend on each other, so that each is the same in whatever order they are asked for.

Workers analyse different files with memos of their own, and their findings must not differ for it. A
cycle is cut where it returns to a computation that is under way, so its results depend on where it was
entered. Only the result at that entry is kept, and it is reused only from outside the cycle.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import msgspec

from contract.scan.reads import Footprint, Recorder

T = TypeVar("T")

MOST_DEPTH = 400
MOST_WORK = 200_000

_UNBOUND = sys.maxsize
_NEVER_KEPT = -1


class TooMuchWorkError(Exception):
    """One root of the analysis needed more than `MOST_WORK` results."""


class _Kept(msgspec.Struct, gc=False):
    result: Any
    height: int
    cycle: frozenset[Hashable] | None
    rests_on_cycle: bool
    footprint: Footprint


class Memo:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._kept: dict[Hashable, _Kept] = {}
        # Each computation under way, with its number in order of starting.
        self._active: dict[Hashable, int] = {}
        # Results that rest on a computation under way, with the number of the earliest such.
        self._provisional: dict[Hashable, tuple[Any, int]] = {}
        self._earliest = _UNBOUND
        self._deepest = 0
        self._started = 0
        self._cycles_met = 0
        self.hit_depth_limit = False

    def begin_root(self) -> None:
        self._active.clear()
        self._provisional.clear()
        self._earliest, self._started, self.hit_depth_limit = _UNBOUND, 0, False

    def get(self, key: Hashable, compute: Callable[..., T], *arguments: Any) -> T | None:
        """The result of `compute(*arguments)`, or None where a cycle or the depth limit cuts it off."""
        kept = self._kept.get(key)
        if kept is None or (kept.cycle and not kept.cycle.isdisjoint(self._active)):
            return self._work_out(key, compute, arguments)
        if (reach := len(self._active) + kept.height) > self._deepest:
            if reach > MOST_DEPTH:
                return self._work_out(key, compute, arguments)
            self._deepest = reach
        self._cycles_met += kept.rests_on_cycle
        self._recorder.use(kept.footprint)
        result: T = kept.result
        return result

    def _work_out(self, key: Hashable, compute: Callable[..., T], arguments: tuple[Any, ...]) -> T | None:
        active = self._active
        depth = len(active)
        result: T
        if key in active:
            self._cycles_met += 1
            self._earliest = min(self._earliest, active[key])
            return None
        if key in self._provisional:
            result, earliest = self._provisional[key]
            self._earliest = min(self._earliest, earliest)
            return result
        if depth == MOST_DEPTH:
            self._earliest, self.hit_depth_limit = _NEVER_KEPT, True
            return None
        if self._started == MOST_WORK:
            raise TooMuchWorkError

        number = active[key] = self._started
        self._started += 1
        outer_earliest, outer_deepest, outer_provisional = (
            self._earliest,
            self._deepest,
            len(self._provisional),
        )
        self._earliest, self._deepest = _UNBOUND, depth + 1
        cycles_met = self._cycles_met
        result, footprint = self._recorder.watch(compute, *arguments)
        self._recorder.use(footprint)
        del active[key]
        if self._earliest < number:
            self._provisional[key] = result, self._earliest
            self._earliest = min(self._earliest, outer_earliest)
        else:
            size = len(self._provisional) - outer_provisional
            cycle = frozenset([self._provisional.popitem()[0] for _ in range(size)]) if size else None
            self._kept[key] = _Kept(
                result, self._deepest - depth, cycle, self._cycles_met > cycles_met, footprint
            )
            self._earliest = outer_earliest
        self._deepest = max(self._deepest, outer_deepest)
        return result

    def is_free_of_cycles(self, key: Hashable) -> bool:
        kept = self._kept.get(key)
        return kept is not None and not kept.rests_on_cycle
