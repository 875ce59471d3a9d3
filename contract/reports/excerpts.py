"""Quote the source at a place, with the place marked."""

import unicodedata
from dataclasses import dataclass

from contract.finding import Place
from contract.reports.page import printable
from contract.scan.masking import Mask

MAX_LINES = 5
ELLIPSIS = "..."


@dataclass(frozen=True, slots=True)
class QuotedLine:
    number: int
    before: str
    marked: str
    after: str


def quote(
    source: Mask, place: Place, width: int, max_lines: int = MAX_LINES, context: int = 0
) -> list[QuotedLine]:
    """The place's first lines without their common indent, each cut to `width` round the marked part."""
    numbers = range(place.line - context, min(place.end_line + context, place.line + max_lines - 1) + 1)
    lines = {number: text for number in numbers if (text := source.line(place.path, number)) is not None}
    margin = min((_indent(text) for text in lines.values() if text.strip()), default=0)
    quoted = []
    for number, text in lines.items():
        if not place.line <= number <= place.end_line:
            quoted.append(_fit(number, "", "", text[margin:].rstrip(), width))
            continue
        start = max(margin, place.column - 1 if number == place.line else _indent(text))
        end = max(start, place.end_column - 1 if number == place.end_line else len(text))
        quoted.append(_fit(number, text[margin:start], text[start:end], text[end:].rstrip(), width))
    return quoted


def cells(text: str) -> int:
    """How many columns of a terminal the text fills."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" \t"))


def _fit(number: int, before: str, marked: str, after: str, width: int) -> QuotedLine:
    before, marked, after = (
        printable(part.replace("\t", "    "))
        for part in (before[-width - 1 :], marked[: width + 1], after[: width + 1])
    )
    room = max(width // 4, width - len(marked) - len(after))
    if len(before) > room:
        before = ELLIPSIS + before[len(ELLIPSIS) - room :]
    if len(before) + len(marked) + len(after) > width:
        room = width - len(before) - len(ELLIPSIS)
        marked, after = marked[:room], after[: max(0, room - len(marked))] + ELLIPSIS
    return QuotedLine(number, before, marked, after)
