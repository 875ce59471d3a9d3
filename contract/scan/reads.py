"""Record what a piece of work reads, so that its result can be kept until one of those things changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

Read: TypeAlias = str | tuple[str, ...]
"""A file's path, the key of a kept result, or a question's name and its arguments."""

UNSETTLED: Read = ""
"""Stands for something passing, such as a file that could not be read."""


class Footprint:
    """What one computation read, and the footprints of the results that it used."""

    __slots__ = ("reads", "used")

    def __init__(self) -> None:
        self.reads: set[Read] = set()
        self.used: set[Footprint] = set()

    def flattened(self) -> set[Read]:
        reads: set[Read] = set()
        seen = frontier = {self}
        while frontier:
            reads.update(*[each.reads for each in frontier])
            frontier = set().union(*[each.used for each in frontier]) - seen
            seen |= frontier
        return reads


class Recorder:
    """Whatever keeps a result must keep its footprint, and `use` that whenever it hands the result out."""

    __slots__ = ("current",)

    def __init__(self) -> None:
        self.current = Footprint()

    def note(self, read: Read) -> None:
        self.current.reads.add(read)

    def use(self, footprint: Footprint) -> None:
        self.current.used.add(footprint)

    def begin(self) -> Footprint:
        """Start a footprint. The one that it interrupts is returned, to be given to `end`."""
        outer, self.current = self.current, Footprint()
        return outer

    def end(self, outer: Footprint) -> Footprint:
        inner, self.current = self.current, outer
        return inner

    def watch(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> tuple[Result, Footprint]:
        """The result, and what it took to get it. If the work fails, that counts for the work in hand."""
        outer = self.begin()
        try:
            return work(*arguments), self.current
        except BaseException:
            outer.used.add(self.current)
            raise
        finally:
            self.end(outer)

    def remembering(self, work: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
        """What `functools.cache` would make of the work, within the rule."""
        known: dict[object, tuple[Result, Footprint]] = {}

        def recall(*arguments: *Arguments) -> Result:
            if (kept := known.get(arguments)) is None:
                kept = known[arguments] = self.watch(work, *arguments)
            self.current.used.add(kept[1])
            return kept[0]

        return recall

    @contextmanager
    def looking_away(self) -> Iterator[None]:
        """For reading whose result is recorded in some finer way. Only a failure counts."""
        outer = self.begin()
        try:
            yield
        finally:
            if UNSETTLED in self.end(outer).reads:
                self.note(UNSETTLED)
