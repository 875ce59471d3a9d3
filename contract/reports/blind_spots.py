"""A scan's blind spots in words, for every form of report."""

from collections.abc import Iterator, Sequence

from contract.scan.manifest import BlindSpot, BlindSpotKind

CLASSES_NAMED = 3

_LEADS: dict[BlindSpotKind, str] = {
    "no-detector": "no detector for",
    "weak": "under half caught of",
    "unmeasured": "unmeasured:",
}


def blind_spot_lines(spots: Sequence[BlindSpot], *, everything: bool = False) -> Iterator[str]:
    """A line for each kind. The classes come in the taxonomy's order, so those named matter most."""
    for kind, lead in _LEADS.items():
        names = [
            spot.class_ if spot.everywhere else f"{spot.class_} ({', '.join(spot.languages)})"
            for spot in spots
            if spot.kind == kind
        ]
        if not everything and len(names) > CLASSES_NAMED + 1:
            yield f"{lead} {', '.join(names[:CLASSES_NAMED])} and {len(names) - CLASSES_NAMED} more"
        elif names:
            yield f"{lead} {', '.join(names)}"
