"""Scopes: lists of files and folders, each of which stands for all that is under it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import AfterValidator


def _project_path(text: str) -> str:
    path = PurePosixPath(text)
    if path.is_absolute() or not path.parts or ".." in path.parts or "\0" in text:
        raise ValueError(f'"{text}" is not in the project; name a file or folder from its root')
    if ".git" in map(str.lower, path.parts):
        raise ValueError(f'"{text}" belongs to git; name a file or folder of the project')
    if "*" in text or "\\" in text:
        raise ValueError(f'"{text}" is not a plain path; name a file or folder, with / and no pattern')
    return str(path)


ProjectPath = Annotated[str, AfterValidator(_project_path)]


def within(paths: Iterable[str], scope: Iterable[str]) -> list[str]:
    entries = set(scope)
    return [path for path in paths if not entries.isdisjoint(_upwards(path))]


class Owners:
    """Which owners have a path that overlaps a given one. An owner is a bit, so a set is an integer."""

    def __init__(self) -> None:
        self._at: dict[str, int] = defaultdict(int)
        self._under: dict[str, int] = defaultdict(int)

    def add(self, owner: int, scope: Iterable[str]) -> None:
        # Some file systems take two spellings for one file.
        for path in map(str.casefold, scope):
            self._at[path] |= owner
            for folder in _upwards(path):
                self._under[folder] |= owner

    def overlapping(self, scope: Iterable[str]) -> int:
        owners = 0
        for path in map(str.casefold, scope):
            owners |= self._under.get(path, 0)
            for folder in _upwards(path):
                owners |= self._at.get(folder, 0)
        return owners


def _upwards(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition("/")[0]
