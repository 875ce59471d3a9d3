"""Load the shipped models and a team's own, and refuse rows that name what does not exist."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from contract.code.language import Language
from contract.datafiles import KeyPath, load_toml, locate
from contract.errors import ConfigurationError, suggest
from domains.security.taint.catalog import Catalog
from domains.security.taint.kinds import Interest, Kinds
from domains.security.taint.operations import OPERATIONS
from domains.security.taint.schema import ModelFile

_FOLDER = Path(__file__).parent.parent / "models"
_NAMES_KINDS = (
    "kinds",
    "cleans",
    "safe_for",
    "marks",
    "counts_as",
    "views",
    "undoes",
    "only",
    "marked",
    "harms",
    "sink",
)


class Models:
    """A language's files are read only when the project has code in it."""

    def __init__(self, own_files: Sequence[Path], interests: Iterable[Interest]) -> None:
        common = [_shipped(path) for path in sorted(_FOLDER.glob("*.toml"))]
        self._own = {path: load_toml(path, ModelFile) for path in own_files}
        self.kinds = Kinds([*common, *self._own.values()], interests)
        self._catalogs: dict[str, Catalog] = {}

    def catalog(self, language: Language) -> Catalog:
        if language.name not in self._catalogs:
            own = self._own_for(language)
            files = [*own.values(), *shipped_files(language)]
            styles = {name for file in files for name in file.styles}
            for path, file in own.items():
                check(path, file, self.kinds, styles)
            self._catalogs[language.name] = Catalog(files, self.kinds, own.values())
        return self._catalogs[language.name]

    def _own_for(self, language: Language) -> dict[Path, ModelFile]:
        return {path: file for path, file in self._own.items() if file.language in (None, language.name)}


def shipped_files(language: Language) -> list[ModelFile]:
    return [
        _shipped(path)
        for path in (*sorted(_FOLDER.glob("*.toml")), *sorted((_FOLDER / language.name).glob("*.toml")))
    ]


def load_models(own_files: Sequence[Path], interests: tuple[Interest, ...]) -> Models:
    return Models(own_files, interests) if own_files else _shipped_models(interests)


@functools.lru_cache(maxsize=4)
def _shipped_models(interests: tuple[Interest, ...]) -> Models:
    return Models((), interests)


@functools.cache
def _shipped(path: Path) -> ModelFile:
    return load_toml(path, ModelFile)


def check(path: Path, file: ModelFile, kinds: Kinds, styles: Iterable[str]) -> None:
    known = {
        "operation": set(OPERATIONS),
        "style": set(styles),
        **{key: set(kinds.masks) for key in _NAMES_KINDS},
    }
    for keys, name in _references(file.model_dump(by_alias=True, exclude_defaults=True, warnings=False), ()):
        key = next(key for key in reversed(keys) if isinstance(key, str))
        if len(keys) > 2 and isinstance(keys[1], int) and key in known and name not in known[key]:
            raise ConfigurationError(
                f'{locate(path, keys)}: unknown name "{name}"; {suggest(name, known[key])}'
            )


def _references(data: object, keys: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(data, str):
        yield keys, data
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _references(value, (*keys, key))
