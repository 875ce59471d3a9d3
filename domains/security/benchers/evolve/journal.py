"""The record of every round, from which each edit can be explained and undone."""

from collections.abc import Iterator
from datetime import date
from enum import StrEnum
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel
from domains.security.benchers.evolve.acceptance import Standing
from domains.security.benchers.evolve.edits import Edit, Value


class Outcome(StrEnum):
    """`rejected` was never measured. `writing` has passed, and is on its way into the ledger."""

    KEPT = "kept"
    REVERTED = "reverted"
    REJECTED = "rejected"
    WRITING = "writing"
    INTERRUPTED = "interrupted"


class Round(DataModel):
    number: int
    date: date
    proposer: str
    edits: tuple[Edit, ...]
    replaced: tuple[Value, ...] = Field(default=(), description="What the ledger held, for each edit.")
    outcome: Outcome
    objections: tuple[str, ...] = ()
    before: Standing | None = None
    after: Standing | None = None
    lost_cells: tuple[str, ...] = ()
    silenced: tuple[str, ...] = Field(default=(), description="Findings that go, and were not triaged.")
    undoes: int | None = None


class Journal(DataModel):
    version: Literal[1] = 1
    rounds: tuple[Round, ...] = ()

    @property
    def next_number(self) -> int:
        return 1 + max((one.number for one in self.rounds), default=0)

    def holding(self, entry: Round) -> "Journal":
        return Journal(rounds=(*(one for one in self.rounds if one.number != entry.number), entry))

    def setbacks(self, edit: Edit) -> Iterator[tuple[Round, Edit]]:
        """The rounds in which the same edit was reverted, or that undid it, each with the edit as it was."""
        by_number = {one.number: one for one in self.rounds}
        for one in self.rounds:
            if one.outcome == Outcome.REVERTED:
                tried = one.edits
            elif one.outcome == Outcome.KEPT and one.undoes in by_number:
                undone = {other.keys for other in one.edits}
                tried = tuple(other for other in by_number[one.undoes].edits if other.keys in undone)
            else:
                continue
            yield from ((one, other) for other in tried if other.is_same_as(edit))

    def repeats(self, edits: tuple[Edit, ...]) -> Iterator[str]:
        """The novelty gate."""
        for edit in edits:
            if not edit.retry.strip() and (setback := next(self.setbacks(edit), None)):
                yield f"{edit}: taken back in round {setback[0].number}; to try it again, say why in retry"
