"""What a language gives the engine, and how its folder is found."""

from __future__ import annotations

import functools
import importlib
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

import msgspec

from contract.code import ir

if TYPE_CHECKING:
    from contract.target import Target

_FOLDER = Path(__file__).parent / "languages"


class Resolver(Protocol):
    """Finds the project's own modules. A module is a file's path, or a folder's path ending in a slash.

    It may use the names of all files, and the content of those that are in no language.
    """

    def resolve(self, specifier: str, importer: str) -> str | None:
        """The module that `importer` means by `specifier`, or None for one outside the project."""

    def submodule(self, module: str, name: str) -> str | None:
        """The module that is reached as a member of another, where the language has those."""
        return None

    def starting_with(self, prefix: str, importer: str) -> Iterable[str]:
        """The modules that an import at run time may load, given how its specifier starts."""
        return ()

    def external_name(self, specifier: str) -> str:
        """The name under which the models know a module outside the project."""
        return specifier

    def exposes(self, module: str) -> str | None:
        """The package that a manifest publishes this module as a public part of, if there is one."""
        return None


class Embedding(NamedTuple):
    """A file in which `opening` is found is lowered as `language` too."""

    language: str
    opening: re.Pattern[bytes]


class Language(msgspec.Struct, frozen=True):
    """A folder under `languages/` exports one of these as `LANGUAGE`."""

    # The folder's name, which is also the folder of its models.
    name: str
    # Lowers a file, given its path and UTF-8 text.
    lower: Callable[[str, bytes], tuple[ir.Outline, ir.Module]]
    resolver: Callable[[Target], Resolver]
    # The method that construction runs.
    constructor: str = ""
    # Whether an unbound method takes its receiver as the first argument.
    explicit_receiver: bool = False
    # Whether an empty list or mapping counts as false.
    empty_is_false: bool = True
    # Text that shows that a file is a test, whatever it registers.
    test_marks: re.Pattern[str] | None = None
    embeds: Embedding | None = None
    # Where files share their names: the package that a file is in, spelt as the resolver spells it.
    package_of: Callable[[str, ir.Outline], str] | None = None
    # Whether declared types hold at run time, and choose among functions of one name.
    is_typed: bool = False
    # Whether a struct may be written as a bare list of its fields' values.
    lists_fields: bool = False
    # Whether unknown code that is handed a function is likely to call it with the other arguments' data.
    passes_data_to_callbacks: bool = True


# Dialects share the folder of the language that they extend.
_DIALECTS = dict.fromkeys(("typescript", "vue", "svelte", "astro"), "javascript") | {"cpp": "c"}


@functools.cache
def language_named(name: str | None) -> Language | None:
    """Load a language on first use, so that a scan pays only for the grammars that it needs."""
    folder = _DIALECTS.get(name or "", name)
    if not folder or not (_FOLDER / folder / "__init__.py").is_file():
        return None
    language: Language = importlib.import_module(f"contract.code.languages.{folder}").LANGUAGE
    return language
