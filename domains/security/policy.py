"""The CWE policy: the only source of a security finding's severity and scope."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, cast, get_args

import msgspec

from contract.datafiles import read_text
from contract.errors import ConfigurationError, suggest
from contract.installation import INSTALLATION

SHIPPED_TABLE = INSTALLATION / "taxonomy" / "security" / "severity.tsv"
COLUMNS = ("CWE ID", "Flaw Severity", "Static", "Dynamic")
RATING_COLUMN = "Advisory Rating"
SEVERITIES = {str(severity): severity for severity in range(6)}
MARKS = {"x": True, "yes": True, "true": True, "": False, "no": False, "false": False}

AdvisoryRating = Literal["critical", "high", "medium", "low", "unrated"]
Key = tuple[int, AdvisoryRating | None]
"""A CWE, and the advisories of it that a row is confined to."""


@dataclass(frozen=True, slots=True)
class Rating:
    severity: int
    static: bool
    """Whether reading the code can show the flaw. If not, it is reported, but neither scored nor blocking."""
    dynamic: bool


class Policy(msgspec.Struct, frozen=True):
    tables: Sequence[Mapping[Key, Rating]]
    """The first that has a row decides."""

    def rate(self, cwe: int, advisory: AdvisoryRating | None = None) -> Rating | None:
        rows = (table.get(key) for table in self.tables for key in ((cwe, advisory), (cwe, None)))
        return next(filter(None, rows), None)


def load_policy(own_table: Path | None) -> Policy:
    """The shipped policy, with the rows of a project's own table in place of its rows."""
    return Policy([_read_table(own_table), _shipped()] if own_table else [_shipped()])


@cache
def _shipped() -> Mapping[Key, Rating]:
    return _read_table(SHIPPED_TABLE)


def _read_table(path: Path) -> dict[Key, Rating]:
    ratings: dict[Key, Rating] = {}
    for line, cells in _rows(path):
        try:
            key, rating = _parse(*cells)
            if ratings.setdefault(key, rating) != rating:
                raise ValueError(f"CWE-{key[0]} has another rating above; keep one of them")
        except ValueError as error:
            raise ConfigurationError(f"{path}:{line}: {error}") from None
    return ratings


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and the cells that the policy reads. Titles and other columns are ignored."""
    lines = read_text(path).splitlines(keepends=True)
    start = next((index for index, line in enumerate(lines) if "cwe id" in line.lower()), 0)
    delimiter = max("\t,;", key="".join(lines[start : start + 1]).count)
    reader = csv.reader(lines[start:], delimiter=delimiter, strict=True)
    try:
        header = [" ".join(cell.lower().split()) for cell in next(reader, [])]
        for column in COLUMNS:
            if column.lower() not in header:
                problem = f'no "{column}" column; the header needs {", ".join(COLUMNS)}'
                raise ConfigurationError(f"{path}:{start + 1}: {problem}")
        for row in reader:
            cells = dict(zip(header, (cell.strip() for cell in row), strict=False))
            if any(cells.values()):
                wanted = [cells.get(column.lower(), "") for column in (*COLUMNS, RATING_COLUMN)]
                yield start + reader.line_num, wanted
    except csv.Error as error:
        raise ConfigurationError(f"{path}:{start + reader.line_num}: {error}; check the quotes") from None


def _parse(cwe: str, severity: str, static: str, dynamic: str, advisory: str) -> tuple[Key, Rating]:
    number = cwe.upper().removeprefix("CWE-").removesuffix(".0")
    if not number.isdecimal():
        raise ValueError(f'CWE ID: "{cwe}" is not a number; write it as 89 or CWE-89')
    level = SEVERITIES.get(severity.removesuffix(".0"))
    if level is None:
        raise ValueError(f'Flaw Severity: "{severity}" is not a severity; use 0 to 5')
    for column, mark in (("Static", static), ("Dynamic", dynamic)):
        if mark.lower() not in MARKS:
            raise ValueError(f'{column}: "{mark}" is not a mark; write X, or leave it empty')
    rating = Rating(level, MARKS[static.lower()], MARKS[dynamic.lower()])
    # A row that was cut short would otherwise stop its CWE from blocking.
    if not (rating.static or rating.dynamic):
        raise ValueError(f"CWE-{number} is neither static nor dynamic; write X under one of them")
    if advisory and advisory.lower() not in get_args(AdvisoryRating):
        fix = suggest(advisory.lower(), get_args(AdvisoryRating))
        raise ValueError(f'{RATING_COLUMN}: "{advisory}" is not a rating; {fix}')
    return (int(number), cast(AdvisoryRating, advisory.lower()) or None), rating
