"""Facts about the project as a whole that models and conventions ask for."""

from __future__ import annotations

import contextlib
import functools
import posixpath
import re
from collections.abc import Iterable

from contract.code import ir
from contract.code.language import Language
from contract.code.places import Places
from contract.code.program import Program, by_shape
from contract.code.questions import question
from contract.errors import UnreadableFileError
from domains.security.taint.catalog import Api, Catalog, expand, snake_case
from domains.security.taint.referents import FunctionRef
from domains.security.taint.schema import Convention

_SETTING = re.compile(r"^[ \t]*+([\w.-]++)[ \t]*+[=:]([^\n]*)", re.MULTILINE)


class Project:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.places = Places(program)
        self._listings: dict[Convention, dict[str, list[str]]] = {}
        self._models: dict[FunctionRef, Api | None] = {}

    def imports(self, libraries: str, language: Language) -> bool:
        """Whether any file of the language imports the library, or one of several in braces."""
        return _is_imported(self._program, libraries, language.name)

    def file_imports(self, path: str, libraries: Iterable[str]) -> bool:
        return not _imported_by(self._program, path).keys().isdisjoint(libraries)

    def mentions(self, path: str, function: ir.Function | None, words: re.Pattern[str]) -> bool:
        """Whether a name or a one-word string in the function, or else in the file, has one of the words."""
        tokens = self.places.tokens(
            path, function.at if function else ir.span(0, len(self.places.source(path)))
        )
        return any(words.search(snake_case(token)) for token in tokens if " " not in token)

    def is_listed(self, function: FunctionRef, convention: Convention) -> bool:
        """Whether a file such as an OpenAPI description names the function as a handler."""
        self._program.note_all(convention.listed_in.pattern if convention.listed_in else "")
        if convention not in self._listings:
            self._listings[convention] = self._read_listing(convention)
        dotted = f".{_dotted_name(function)}"
        return any(
            dotted.endswith(f".{name}") for name in self._listings[convention].get(function.function.name, ())
        )

    def _read_listing(self, convention: Convention) -> dict[str, list[str]]:
        assert convention.listed is not None
        listing: dict[str, list[str]] = {}
        for path in self._program.target.files:
            if convention.listed_in is None or convention.listed_in.search(path):
                with contextlib.suppress(UnreadableFileError):
                    for name in convention.listed.findall(self._program.target.text(path)):
                        listing.setdefault(name.rpartition(".")[2], []).append(name)
        return listing

    @property
    def settings(self) -> dict[str, list[str]]:
        """The values that the project's properties files give to each key."""
        self._program.note_all(r"\.properties$")
        return self._settings

    @functools.cached_property
    def _settings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path, file in self._program.target.files.items():
            if path.endswith(".properties") and file.role == "source":
                with contextlib.suppress(UnreadableFileError):
                    for key, value in _SETTING.findall(self._program.target.text(path)):
                        found.setdefault(key, []).append(value.strip())
        return found

    def model_of(self, function: FunctionRef, catalog: Catalog) -> Api | None:
        """The rows that a team wrote for one of its own functions, under any tail of its dotted name."""
        if function.function.name not in catalog.own_names:
            return None
        if function not in self._models:
            parts = _dotted_name(function).split(".")
            found = (catalog.find(".".join(parts[start:])) for start in range(len(parts) - 1))
            self._models[function] = next(filter(None, found), None)
        return self._models[function]


@question(by_shape)
def _is_imported(program: Program, libraries: str, language: str) -> bool:
    return not _all_imported(program, language).keys().isdisjoint(expand(libraries))


@question(by_shape)
def _all_imported(program: Program, language: str) -> dict[str, None]:
    external_name = program.own_resolver(language).external_name
    own = (outline for path, outline in program.outlines.items() if program.language(path).name == language)
    names = {
        external_name(specifier) for specifier in {each for outline in own for each, _ in outline.imports}
    }
    return _with_packages(names)


@question(by_shape)
def _imported_by(program: Program, path: str) -> dict[str, None]:
    if not program.has(path):
        return {}
    external_name = program.own_resolver(program.language(path).name).external_name
    return _with_packages({external_name(specifier) for specifier, _ in program.outline(path).imports})


def _with_packages(names: set[str]) -> dict[str, None]:
    """In order, since answers are compared."""
    return dict.fromkeys(sorted(names | {name.partition(".")[0] for name in names}))


def _dotted_name(function: FunctionRef) -> str:
    module = posixpath.splitext(function.path)[0].removesuffix("/__init__").removesuffix("/index")
    return f"{module.replace('/', '.')}.{function.function.symbol}"
