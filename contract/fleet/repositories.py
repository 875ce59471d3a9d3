"""Read the list of repositories to scan."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.scan.cache import content_digest

_ADDRESS = re.compile(r"\w+://|[\w.-]+@[\w.-]+:")


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    path: Path

    @property
    def label(self) -> str:
        """A folder name that no other repository has."""
        return f"{self.path.name}-{content_digest(os.fsencode(self.name))[:8]}"


def read_repositories(file: Path) -> list[Listed]:
    """One folder to a line, from the list's own folder. One that is named twice is scanned once."""
    listed: dict[Path, Listed] = {}
    for number, line in enumerate(read_text(file).split("\n"), 1):
        name = line.strip().strip('"')
        if not name or name.startswith("#"):
            continue
        if _ADDRESS.match(name) or "\0" in name:
            raise ConfigurationError(
                f"{file}:{number}: not a folder; clone the repository, and list its clone"
            )
        path = Path(os.path.normpath(file.absolute().parent / os.path.expanduser(name)))  # noqa: PTH111 - Path raises for ~nobody.
        listed.setdefault(path, Listed(name, path))
    if not listed:
        raise ConfigurationError(f"{file}: names no repository; give one folder on each line")
    return list(listed.values())
