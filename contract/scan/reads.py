"""Record what a piece of work reads, so that its result can be kept until one of those things changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

Read: TypeAlias = str | tuple[str, ...]
"""A file's path, or a question's name and its arguments."""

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

    @contextmanager
    def looking_away(self) -> Iterator[None]:
        """For reading whose result is recorded in some finer way. Only a failure counts."""
        outer = self.begin()
        try:
            yield
        finally:
            if UNSETTLED in self.end(outer).reads:
                self.note(UNSETTLED)
