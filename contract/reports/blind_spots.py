"""A scan's blind spots in words, for every form of report."""

from collections.abc import Iterator, Sequence

from contract.scan.manifest import BlindSpot

LINE_LENGTH = 85


def blind_spot_lines(spots: Sequence[BlindSpot], *, everything: bool = False) -> Iterator[str]:
    """At most two. The classes come in the taxonomy's order, so those that fit matter most."""
    undetected = [spot for spot in spots if spot.kind == "no-detector"]
    doubtful = [spot for spot in spots if spot.kind != "no-detector"]
    doubt = "unmeasured or mostly missed:" if any(spot.kind == "weak" for spot in spots) else "unmeasured:"
    for lead, group in (("no detector for", undetected), (doubt, doubtful)):
        if names := [_name(spot) for spot in group]:
            yield _line(lead, names, len(names)) if everything else _fitted(lead, names)


def _name(spot: BlindSpot) -> str:
    return spot.class_ if spot.everywhere else f"{spot.class_} ({', '.join(spot.languages)})"


def _fitted(lead: str, names: Sequence[str]) -> str:
    lines = (_line(lead, names, shown) for shown in range(len(names), 1, -1))
    return next((line for line in lines if len(line) <= LINE_LENGTH), _line(lead, names, 1))


def _line(lead: str, names: Sequence[str], shown: int) -> str:
    rest = f" and {len(names) - shown} more" if shown < len(names) else ""
    return f"{lead} {', '.join(names[:shown])}{rest}"
