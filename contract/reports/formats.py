"""The forms that a report can take."""

from enum import StrEnum
from pathlib import Path


class Format(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
    SARIF = "sarif"

    @classmethod
    def for_file(cls, path: Path | None) -> "Format":
        suffixes = path.suffixes if path else []
        return next((form for form in (cls.SARIF, cls.JSON) if f".{form}" in suffixes), cls.TERMINAL)


class ListingFormat(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
