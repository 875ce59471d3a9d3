"""What libraries' names and programmers' words mean for access control. The data is in `frameworks/`."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel, load_toml
from domains.security.settings import Access
from domains.security.surface.leads import FRAMEWORKS
from domains.security.taint.catalog import expand, snake_case

_COMMON = "common"
_LONGEST_TAIL = 4
_SEPARATOR = re.compile(r"[./]")
_AFTER_INITIALISM = re.compile(r"(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_CHANGING = ("creates", "updates", "deletes", "saves")
_NO_SORTS: frozenset[str] = frozenset()

spelt = functools.lru_cache(maxsize=16384)(snake_case)


class GenericView(DataModel):
    """A library's class that handles requests with no code of the project's own."""

    bases: list[str]
    # Each handler that it provides, with the action that this takes on the view's model.
    handlers: dict[str, str]


class ProjectHook(DataModel):
    """A function that a framework runs before every route, if a file of this name exports it."""

    file: re.Pattern[str]
    exports: list[str]


class _File(DataModel):
    version: Literal[1]
    # Whether it is the custom to write an initialism in capitals inside a name, as in `HTMLRedirect`.
    has_initialisms: bool = False
    names: dict[str, list[str]] = Field(default_factory=dict)
    words: dict[str, str] = Field(default_factory=dict)
    methods: dict[str, str] = Field(default_factory=dict)
    signs: dict[str, list[str]] = Field(default_factory=dict)
    generic: tuple[GenericView, ...] = ()
    hook: tuple[ProjectHook, ...] = ()


class Vocabulary:
    """Both look-ups give the sorts that a name is of, such as `caller` or `password`."""

    def __init__(self, language: str, declared: Access) -> None:
        files = [_load(_COMMON), _load(language)]
        self.methods = {name: method for file in files for name, method in file.methods.items()}
        self.generic_views = [view for file in files for view in file.generic]
        self.hooks = [hook for file in files for hook in file.hook]
        self._words = files[0].words
        self._has_initialisms = files[-1].has_initialisms
        own: dict[str, list[str]] = {
            "declared-authentication": list(declared.authentication),
            "declared-authorization": list(declared.authorization),
        }
        self._tails: dict[str, frozenset[str]] = {}
        for table in (*(file.names for file in files), own):
            for sort, names in table.items():
                for tail in (expansion for name in names for expansion in expand(name)):
                    self._tails[tail] = self._tails.get(tail, _NO_SORTS) | {sort}
        self.of_name = functools.cache(self._of_name)
        self.of_word = functools.cache(self._of_word)
        self._search = functools.cache(self._compile)
        self.listed = functools.cache(self._listed)
        self.signs: dict[str, list[str]] = {}
        for mark, patterns in (each for file in files for each in file.signs.items()):
            self.signs.setdefault(mark, []).extend(patterns)
        changes = {tail.rpartition(".")[2] for sort in _CHANGING for tail in self.listed(sort)}
        self.changes_data = re.compile(rf"\.(?:{'|'.join(sorted(changes))})\(".encode())

    @property
    def settings(self) -> list[str]:
        """The names by which a file can bear on all of an application's routes."""
        keys = [name.partition(".")[2] for name in self.listed("permission-setting")]
        names = [
            name for sort in ("middleware-setting", "opens-rules", "filter") for name in self.listed(sort)
        ]
        return [*names, *keys]

    def pattern_of(self, sort: str) -> str:
        """What `of_word` looks for, as a verbose pattern."""
        return f"(?:^|_)(?:{self._words[sort]})(?:_|$)"

    def _listed(self, sort: str) -> list[str]:
        return [tail for tail, sorts in self._tails.items() if sort in sorts]

    def _of_name(self, dotted: str) -> frozenset[str]:
        """By each tail of a qualified name that the data lists."""
        parts = _SEPARATOR.split(dotted)[-_LONGEST_TAIL:]
        tails = (".".join(parts[start:]) for start in range(len(parts)))
        return _NO_SORTS.union(*[self._tails.get(tail, ()) for tail in tails])

    def _of_word(self, name: str) -> frozenset[str]:
        """By the words in a name, a key or a path."""
        spelling = self._spelling(name)
        return frozenset([sort for sort, search in self._searches if search(spelling)])

    def is_word(self, sort: str, name: str) -> bool:
        """As `sort in of_word(name)`, for names that are too many to ask everything about."""
        return self._search(sort)(self._spelling(name)) is not None

    def _spelling(self, name: str) -> str:
        return spelt(_AFTER_INITIALISM.sub("_", name) if self._has_initialisms else name)

    def _compile(self, sort: str) -> Callable[[str], object]:
        return re.compile(self.pattern_of(sort), re.VERBOSE).search

    @functools.cached_property
    def _searches(self) -> list[tuple[str, Callable[[str], object]]]:
        return [(sort, self._search(sort)) for sort in self._words]


@functools.cache
def _load(name: str) -> _File:
    return load_toml(FRAMEWORKS / f"{name}.toml", _File)
