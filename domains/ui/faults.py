"""Make matches of the faults that were seen in pages. One that several pages share is one match."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import msgspec

from contract.finding import Place, Reachability, Step
from contract.outcome import Match
from contract.wording import count

MAX_TEXT_LENGTH = 300
MAX_OTHER_PAGES_SHOWN = 10


class Element(msgspec.Struct, frozen=True):
    """As describe.js tells of it."""

    selector: str
    likeness: str
    landmark: str
    tag: int | None
    """The mark of its start tag or, if a script made it, of the nearest one round it."""
    is_written: bool


class Fault(msgspec.Struct, frozen=True):
    rule: str
    element: Element
    detail: str
    check: str = ""
    """The name of the test that it failed, if the rule has several."""


@dataclass(frozen=True)
class Inspection:
    page: str
    places: Sequence[Place]
    faults: Sequence[Fault]
    unchecked: Sequence[str]

    def place_of(self, element: Element) -> Place:
        if element.tag is not None and 0 <= element.tag < len(self.places):
            return self.places[element.tag]
        return Place(self.page, 1, 1, 1, 1)


def matches_of(inspections: Iterable[Inspection]) -> Iterator[Match]:
    shared: dict[object, list[tuple[Fault, Place]]] = defaultdict(list)
    for inspection in inspections:
        # Two like elements in one page are two faults.
        seen = Counter[tuple[str, ...]]()
        for fault in inspection.faults:
            key = (fault.rule, fault.element.likeness, fault.detail)
            seen[key] += 1
            shared[key, seen[key]].append((fault, inspection.place_of(fault.element)))
    for (fault, place), *others in shared.values():
        element = fault.element
        selector = element.selector[-MAX_TEXT_LENGTH:]
        elsewhere = f", and on {count(len(others), 'other page')}" if others else ""
        yield Match(
            fault.rule,
            place,
            symbol=element.landmark,
            tokens=element.likeness,
            message=f"{fault.detail[:MAX_TEXT_LENGTH].rstrip('.')}. At {selector}{elsewhere}.",
            trace=tuple(Step(other, "The same fault.") for _, other in others[:MAX_OTHER_PAGES_SHOWN]),
            reachability=Reachability.REACHABLE,
            subject="" if element.is_written else selector,
            facts=(
                ("selector", selector),
                ("pages", str(len(others) + 1)),
                ("check", fault.check or fault.rule),
            ),
        )
