"""Lines of styled text for a terminal, in which whatever came from the scanned tree stays text."""

import os
import shutil
import textwrap
from dataclasses import dataclass, field
from enum import Enum
from typing import TextIO

MAX_WIDTH = 100
MIN_WIDTH = 50


class Style(Enum):
    """Each value is the parameters of an ANSI graphic rendition."""

    PLAIN = ""
    STRONG = "1"
    FAINT = "2"
    PLACE = "36"
    BAD = "1;31"
    WARNING = "1;33"
    NOTE = "1;34"
    GOOD = "1;32"


Span = str | tuple[str, Style]


def printable(text: str) -> str:
    """Spell out escape codes, line breaks, direction marks and whatever else a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in text
    )


@dataclass
class Page:
    width: int = MAX_WIDTH
    colour: bool = False
    _lines: list[str] = field(default_factory=list)

    @classmethod
    def for_stream(cls, stream: TextIO) -> "Page":
        if not stream.isatty():
            return cls()
        width = max(MIN_WIDTH, min(MAX_WIDTH, shutil.get_terminal_size().columns - 1))
        return cls(width, colour=not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb")

    def line(self, *spans: Span) -> None:
        text = "".join(self._paint(span) for span in spans).rstrip()
        # GitHub Actions obeys a line of a job's log that starts with two colons, or that holds "##[".
        text = text.replace("##[", "## [")
        self._lines.append(text.replace("::", ": :", 1) if text.lstrip().startswith("::") else text)

    def paragraph(self, label: Span, text: str, style: Style = Style.PLAIN) -> None:
        """Wrap `text` beside `label`, whose length is the indent."""
        indent = len(label if isinstance(label, str) else label[0])
        words = printable(" ".join(text.split()))
        width = max(self.width - indent, MIN_WIDTH // 2)
        fits = 0 < len(words) <= width
        parts = (
            [words] if fits else textwrap.wrap(words, width, break_on_hyphens=False, break_long_words=False)
        )
        for index, part in enumerate(parts):
            self.line(" " * indent if index else label, (part, style))

    def gap(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def __str__(self) -> str:
        return "\n".join(self._lines).rstrip() + "\n"

    def _paint(self, span: Span) -> str:
        text, style = (span, Style.PLAIN) if isinstance(span, str) else span
        if self.colour and text and style != Style.PLAIN:
            return f"\x1b[{style.value}m{printable(text)}\x1b[0m"
        return printable(text)
