"""Resolve imports that name a package, whose members are those of all its files."""

from __future__ import annotations

from collections.abc import Iterable


class PackageResolver:
    """A package is spelt with its language in front. The program knows which of them exist."""

    def __init__(self, language: str) -> None:
        self._language = language

    def resolve(self, specifier: str, importer: str) -> str | None:
        return f"{self._language}:{specifier}"

    def submodule(self, module: str, name: str) -> str | None:
        return None

    def starting_with(self, prefix: str, importer: str) -> Iterable[str]:
        return ()

    def external_name(self, specifier: str) -> str:
        return specifier

    def exposes(self, module: str) -> str | None:
        return None
