"""Context pointers: where authoritative detail stands, and whether an excerpt of it is still true."""

from hashlib import sha256
from pathlib import Path
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from contract.configuration import resolve_inside
from contract.datafiles import DataModel
from contract.decoding import decode
from contract.errors import UnreadableFileError
from contract.remedy.scopes import ProjectPath
from contract.target import read_regular_file

MAX_EXCERPT_CHARACTERS = 1200


def freshness_hash(excerpt: str) -> str:
    return sha256(excerpt.encode()).hexdigest()[:12]


class Pointer(DataModel):
    """A file or some lines of it. The file is the authority; an excerpt only saves looking."""

    path: ProjectPath
    lines: tuple[PositiveInt, PositiveInt] | None = Field(default=None, description="The first and last.")
    note: str = Field(default="", max_length=MAX_EXCERPT_CHARACTERS, description="Why it matters.")
    excerpt: str = Field(default="", max_length=MAX_EXCERPT_CHARACTERS)
    hash: str = Field(default="", description="The start of the SHA-256 of the lines, as they were quoted.")

    @model_validator(mode="after")
    def _is_attributed(self) -> Self:
        if self.lines and self.lines[0] > self.lines[1]:
            raise ValueError("its lines run backwards; write [first, last]")
        if self.excerpt and not self.lines:
            raise ValueError("an excerpt must name its source; add lines = [first, last]")
        if self.excerpt and self.hash != (due := freshness_hash(self.excerpt)):
            raise ValueError(
                f'the excerpt does not match its hash; if it is a true quote, set hash = "{due}"'
            )
        return self

    def fault(self, root: Path) -> str | None:
        """Why it leads nowhere, if it does."""
        try:
            lines = self._source(root)
        except UnreadableFileError as error:
            return f"{self.path}: {error}"
        if self.lines and self.lines[1] > len(lines) and not self._found_at(lines):
            return f"{self.path} has no line {self.lines[1]}"
        return None

    def refreshed(self, root: Path) -> "Pointer":
        """An excerpt follows its lines when they move, and is dropped when they change."""
        if not self.excerpt:
            return self
        try:
            lines = self._found_at(self._source(root))
        except UnreadableFileError:
            lines = None
        if lines:
            return self.model_copy(update={"lines": lines})
        note = f"{self.note} (stale: the source has changed since it was quoted, so read it)".lstrip()
        return self.model_copy(update={"note": note, "excerpt": "", "hash": ""})

    def _source(self, root: Path) -> list[str]:
        file = resolve_inside(root, Path(self.path))
        if file is None:
            raise UnreadableFileError("links out of the project")
        return decode(read_regular_file(file)).removesuffix("\n").split("\n")

    def _found_at(self, source: list[str]) -> tuple[int, int] | None:
        if not (self.excerpt and self.lines):
            return None
        quoted, was_at = self.excerpt.removesuffix("\n").split("\n"), self.lines[0]
        starts = [at + 1 for at in range(len(source)) if source[at : at + len(quoted)] == quoted]
        first = min(starts, key=lambda start: abs(start - was_at), default=None)
        return (first, first + len(quoted) - 1) if first else None
