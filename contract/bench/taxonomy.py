"""A domain's taxonomy: the classes of flaw that it answers for, and the languages to count them in."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel, load_toml, locate
from contract.discovery import Domain
from contract.errors import ConfigurationError, suggest
from contract.finding import Band
from contract.installation import INSTALLATION

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._-]*$"
CLASSES_FILE = "classes.toml"

ANY = "any"
"""The one column of a class that looks the same in every language."""
OTHER = "other"
"""The column for cells in a language that the taxonomy does not list."""


class FlawClass(DataModel):
    id: str = Field(pattern=NAME_PATTERN)
    title: str = Field(min_length=1)
    band: Band = Field(description="The band that should catch it.")
    weight: int = Field(default=2, ge=1, le=3, description="How much a gap in it matters to the critic.")
    weaknesses: tuple[str, ...] = ()
    standards: tuple[str, ...] = ()
    languages: tuple[str, ...] = Field(default=(), description="Where it can occur; by default, in all.")


class Taxonomy(DataModel):
    version: Literal[1]
    languages: dict[str, tuple[str, ...]] = Field(
        default_factory=dict, description="The meter's columns, each with the languages counted in it."
    )
    classes: tuple[FlawClass, ...] = Field(default=(), alias="class")

    @cached_property
    def by_id(self) -> dict[str, FlawClass]:
        return {flaw.id: flaw for flaw in self.classes}

    def columns_of(self, flaw: FlawClass) -> Sequence[str]:
        return flaw.languages or list(self.languages) or [ANY]

    def column(self, language: str) -> str:
        return next((name for name, members in self.languages.items() if language in members), OTHER)

    def column_in(self, flaw: FlawClass, language: str) -> str:
        return ANY if ANY in self.columns_of(flaw) else self.column(language)


def taxonomy_folder(domain: Domain) -> Path:
    """A team's own domain keeps everything in its one folder."""
    is_installed = domain.folder.parent == INSTALLATION / "domains"
    return INSTALLATION / "taxonomy" / domain.name if is_installed else domain.folder / "taxonomy"


def classes_file(domain: Domain) -> Path:
    return taxonomy_folder(domain) / CLASSES_FILE


def load_taxonomy(domain: Domain) -> Taxonomy:
    path = classes_file(domain)
    if not path.exists():
        raise ConfigurationError(f"{path}: no such file; list the classes of {domain.name} in it")
    taxonomy = load_toml(path, Taxonomy)
    for index, flaw in enumerate(taxonomy.classes):
        if taxonomy.by_id[flaw.id] is not flaw:
            place = locate(path, ("class", index, "id"))
            raise ConfigurationError(f'{place}: "{flaw.id}" is listed again below; keep one of them')
        for language in flaw.languages:
            if language not in taxonomy.languages and flaw.languages != (ANY,):
                place = locate(path, ("class", index, "languages"))
                fix = suggest(language, taxonomy.languages)
                raise ConfigurationError(f'{place}: "{language}" is not under [languages]; {fix}')
    return taxonomy
