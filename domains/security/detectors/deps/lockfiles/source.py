"""A lockfile's text: parsed into typed data, with the places of its entries and the files beside it."""

import posixpath
import re
from collections import defaultdict, deque
from collections.abc import Callable, Container
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from contract.errors import UnreadableFileError
from contract.finding import Place
from contract.lines import Lines, merge_conflict
from contract.target import Target

Shape = TypeVar("Shape")

# Patterns for `Source.locator`.
JSON_OBJECT_KEY = r'"([^"\n]*)"\s*:\s*\{'
TOML_NAME = r"""^[ \t]*name[ \t]*=[ \t]*["']([^"'\n]*)"""


class LockfileError(Exception):
    """The file cannot be trusted to list what is installed. The message is the cause alone."""

    remedy = "Restore it from version control, or have its package manager write it again."


class CutShortError(LockfileError):
    def __init__(self, sign: str) -> None:
        super().__init__(f"it is cut short or damaged: {sign}")


class UnknownVersionError(LockfileError):
    remedy = "Upgrade audit-platform, or write the lockfile in a version that it reads."


class ConflictError(LockfileError):
    remedy = "Finish the merge."


def check_version(version: object, known: Container[str]) -> None:
    """Only the major version counts: formats add to themselves without changing it."""
    if version is None:
        raise CutShortError("it names no lockfile version")
    if str(version).partition(".")[0] not in known:
        raise UnknownVersionError(f"its lockfile version, {version!s:.20}, is unknown")


def shaped(data: object, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        raise CutShortError(str(error)) from None


class Source:
    def __init__(self, target: Target, path: str, consulted: dict[str, str | None] | None = None) -> None:
        self._target = target
        self.path = path
        self.text = target.text(path)
        self.consulted = {} if consulted is None else consulted
        """The digest of each other file that was looked for, and on which the result therefore depends."""
        if conflict := merge_conflict(self.text):
            raise ConflictError(conflict)

    def parse(self, parser: Callable[[str], Any]) -> Any:
        try:
            return parser(self.text)
        except RecursionError:
            raise LockfileError("it is nested too deeply") from None
        except ValueError as error:
            raise CutShortError(f"{error!s:.150}") from None

    def table(self, parser: Callable[[str], Any]) -> dict[str, Any]:
        return shaped(self.parse(parser), dict[str, Any])

    def neighbour(self, relative: str) -> str | None:
        """The path of a file that this one names, if the project has it."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))
        file = self._target.files.get(path)
        self.consulted[path] = file.digest if file else None
        return path if file else None

    def beside(self, relative: str, read: Callable[["Source"], Shape]) -> Shape | None:
        """Read a manifest. It only adds detail, so one that is missing or broken is done without."""
        path = self.neighbour(relative)
        try:
            return read(Source(self._target, path, self.consulted)) if path else None
        except (LockfileError, UnreadableFileError):
            return None

    def folders_with(self, name: str) -> list[str]:
        """The folders below this file's that hold a file of that name."""
        prefix = posixpath.join(posixpath.dirname(self.path), "")
        found = (path for path in self._target.files if path.endswith(f"/{name}") and path.startswith(prefix))
        return list(filter(None, (posixpath.dirname(path.removeprefix(prefix)) for path in found)))

    def place(self, start: int, end: int) -> Place:
        return self._lines.place(start, end)

    def locator(self, pattern: str) -> Callable[[str], Place]:
        """Parsers keep no positions, so find keys by the pattern's first group. Ask in the file's order."""
        spans: dict[str, deque[tuple[int, int]]] = defaultdict(deque)
        for match in re.finditer(pattern, self.text, re.MULTILINE):
            spans[match[1]].append(match.span(1))
        return lambda key: self.place(*spans[key].popleft()) if spans[key] else self.place(0, 1)

    def lines(self) -> list[tuple[int, str]]:
        """Each with its offset."""
        return list(zip(self._lines.starts, self.text.split("\n"), strict=True))

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.path, self.text)
