"""Take the union of several rolls, and count the rolls that tell of each flaw."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from contract.code.pieces import Piece
from contract.finding import MODEL_SLACK_LINES, Place, Step
from contract.rules import Rule

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Sighting:
    """One roll's account of a flaw, whose quote stands where it says."""

    rule: Rule
    place: Place
    piece: Piece
    explanation: str
    evidence: tuple[Step, ...] = ()

    def distance(self, other: "Sighting") -> int | None:
        """None if they mean different flaws. Wording never counts, since no two rolls word it alike."""
        if self.rule.class_ != other.rule.class_:
            return None
        if self.piece == other.piece:
            return abs(self.place.line - other.place.line)
        return MODEL_SLACK_LINES if self._cites(other) or other._cites(self) else None

    def _cites(self, other: "Sighting") -> bool:
        return any(
            (s.place.path, s.place.line) == (other.place.path, other.place.line) for s in self.evidence
        )


def tally(rolls: Iterable[Sequence[Sighting]]) -> list[tuple[Sighting, int]]:
    """Each flaw, as most of its rolls placed it, with its votes."""
    return [
        (min(group, key=lambda one: sum(other.place.line != one.place.line for other in group)), len(group))
        for group in alike(rolls, lambda sighting: sighting)
    ]


def alike(accounts: Iterable[Sequence[Item]], sighting: Callable[[Item], Sighting]) -> list[list[Item]]:
    """Group what tells of one flaw. What a single account puts on different lines stays apart."""
    groups: list[list[Item]] = []
    for account in accounts:
        by_line = {
            (sighting(i).rule.class_, sighting(i).place.path, sighting(i).place.line): i for i in account
        }
        items = list(by_line.values())
        pairs = sorted(
            (distance, index, number)
            for index, item in enumerate(items)
            for number, group in enumerate(groups)
            for member in group
            if (distance := sighting(item).distance(sighting(member))) is not None
        )
        homes: dict[int, int] = {}
        for _, index, number in pairs:
            if index not in homes and number not in homes.values():
                homes[index] = number
                groups[number].append(items[index])
        groups += ([item] for index, item in enumerate(items) if index not in homes)
    return groups
