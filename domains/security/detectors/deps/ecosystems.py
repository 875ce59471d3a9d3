"""The package registries that advisories are matched for."""

import re
from enum import StrEnum

_SEPARATORS = re.compile(r"[-_.]+")


class Ecosystem(StrEnum):
    """By OSV's names."""

    PYPI = "PyPI"
    NPM = "npm"
    GO = "Go"
    CRATES = "crates.io"
    MAVEN = "Maven"

    def normalise(self, name: str) -> str:
        """One spelling for all the names that the registry takes for the same package."""
        if self in (Ecosystem.PYPI, Ecosystem.CRATES):
            return _SEPARATORS.sub("-", name).lower()
        return name
