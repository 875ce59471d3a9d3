"""Put the questions to a language's resolver so that they are recorded."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from contract.code.questions import Ground, question

if TYPE_CHECKING:
    from contract.code.program import Program

by_layout: Ground = attrgetter("layout")


class RecordedResolver(NamedTuple):
    program: Program
    language: str

    def resolve(self, specifier: str, importer: str) -> str | None:
        return _resolve(self.program, importer, specifier, self.language)

    def submodule(self, module: str, name: str) -> str | None:
        return _submodule(self.program, module, name, self.language)

    def starting_with(self, prefix: str, importer: str) -> Iterable[str]:
        return _starting_with(self.program, importer, prefix, self.language)

    def external_name(self, specifier: str) -> str:
        return _external_name(self.program, specifier, self.language)

    def exposes(self, module: str) -> str | None:
        return _exposes(self.program, module, self.language)


@question(by_layout)
def _resolve(program: Program, importer: str, specifier: str, language: str) -> str | None:
    return program.own_resolver(language).resolve(specifier, importer)


@question(by_layout)
def _submodule(program: Program, module: str, name: str, language: str) -> str | None:
    return program.own_resolver(language).submodule(module, name)


@question(by_layout)
def _starting_with(program: Program, importer: str, prefix: str, language: str) -> list[str]:
    return list(program.own_resolver(language).starting_with(prefix, importer))


@question(by_layout)
def _external_name(program: Program, specifier: str, language: str) -> str:
    return program.own_resolver(language).external_name(specifier)


@question(by_layout)
def _exposes(program: Program, module: str, language: str) -> str | None:
    return program.own_resolver(language).exposes(module)
