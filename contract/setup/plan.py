"""What setting up is about to write. Nothing is written until every step has been planned."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from contract.configuration import resolve_inside
from contract.errors import ConfigurationError
from contract.git import top_level
from contract.project import Project
from contract.scan.options import Options

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Edit:
    before: str | None
    after: str
    executable: bool = False


@dataclass
class Plan:
    project: Project
    options: Options
    source: str | None = None
    """Where a CI job is to install the tool from, if the user has said."""
    edits: dict[Path, Edit] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What is left for the user to do."""

    @property
    def top(self) -> Path:
        return top_level(self.project.root) or self.project.root

    @property
    def project_path(self) -> str:
        """From the top of the repository."""
        return self.project.root.relative_to(self.top).as_posix()

    def read(self, path: Path, within: Path | None = None) -> str | None:
        """The file as the plan leaves it so far, with plain line ends. It must lie in the repository."""
        if resolve_inside(within or self.top, path) is None:
            raise ConfigurationError(f"{path}: links out of the repository; put a copy in its place")
        text = self.edits[path].after if path in self.edits else _on_disk(path)
        return text and text.removeprefix("\ufeff").replace("\r\n", "\n")

    def write(self, path: Path, text: str, *, executable: bool = False, within: Path | None = None) -> None:
        if text == self.read(path, within):
            return
        before = _on_disk(path)
        if before and "\r\n" in before:
            text = text.replace("\n", "\r\n")
        self.edits[path] = Edit(before, text, executable)


@dataclass(frozen=True)
class Step:
    """Something that `init` can set up. Planning it a second time must change nothing."""

    name: str
    summary: str
    plan: Callable[[Plan], None]
    suits: Callable[[Plan], bool] = lambda plan: False
    """Whether to suggest it for this repository."""


class _Template(Template):
    # Shells and CI services have taken the dollar sign.
    delimiter = "@@"


def from_template(name: str, **values: str) -> str:
    return _Template((_TEMPLATES / name).read_text(encoding="utf-8")).substitute(values)


def _on_disk(path: Path) -> str | None:
    if not os.path.lexists(path):
        return None
    try:
        if not path.is_file():
            raise ConfigurationError(f"{path}: not a file; move it away")
        # Strictly, since what is read here is written back.
        return path.read_bytes().decode()
    except UnicodeDecodeError:
        raise ConfigurationError(f"{path}: not UTF-8 text; convert it, or leave this step out") from None
    except OSError as error:
        raise ConfigurationError(f"{path}: {error.strerror}; make it readable") from None
