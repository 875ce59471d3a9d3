"""Resolve imports that name a package, whose members are those of all its files."""

from __future__ import annotations

from contract.code.language import Resolver


class PackageResolver(Resolver):
    """A package is spelt with its language in front. The program knows which of them exist."""

    def __init__(self, language: str) -> None:
        self._language = language

    def resolve(self, specifier: str, importer: str) -> str | None:
        return f"{self._language}:{specifier}"
