"""What a domain shows of a project beside its findings, in terms that any report can lay out."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    """A name from the code, with a remark on it. Either may be empty."""

    name: str
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    cells: Sequence[Sequence[Entry]]
    is_marked: bool = False


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A table."""

    title: str
    summary: str
    columns: Sequence[str]
    rows: Sequence[Row]
    mark: str = ""
    """In a few words, what the marked rows have in common."""
    mark_column: int = 0
    notes: Sequence[str] = ()
    """What the table lacks."""
