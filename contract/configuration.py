"""A project's configuration, from `audit.toml` or the `[tool.audit]` table of `pyproject.toml`."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from pydantic import AfterValidator, BaseModel, Field, ValidationInfo, create_model

from contract.datafiles import DataModel, KeyPath, load_toml, locate, read_text, read_toml
from contract.errors import ConfigurationError
from contract.finding import Severity
from contract.scan.cache import content_digest
from contract.scan.options import LeftOutRole


class GapKind(StrEnum):
    """A reason to call a scan incomplete."""

    NO_SOURCE = "no-source"
    UNREAD_LANGUAGE = "unread-language"
    UNREAD_FILE = "unread-file"
    FAILED_DETECTOR = "failed-detector"
    MODEL_FAILURE = "model-failure"
    GIT_FAILURE = "git-failure"
    NO_BASE = "no-base"
    BROKEN_POLICY = "broken-policy"

    @property
    def can_be_waived(self) -> bool:
        """Where a policy is missing or broken, so is the place to waive it."""
        return self not in (GapKind.NO_BASE, GapKind.BROKEN_POLICY)


@dataclass
class _Loading:
    root: Path
    files: list[Path] = field(default_factory=list)


def resolve_inside(root: Path, path: Path) -> Path | None:
    """The real path, unless it or a link on the way leads out of `root`."""
    resolved = Path(os.path.realpath(root / path))
    return resolved if resolved.is_relative_to(root) else None


def has_own_file(root: Path, path: Path) -> bool:
    """Whether an optional file of the project is there. One that lies outside it is refused."""
    if resolve_inside(root, path) is None:
        raise ConfigurationError(f"{path}: links out of the project; put a copy in its place")
    return os.path.lexists(path)


def _project_file(path: Path, info: ValidationInfo) -> Path:
    if not isinstance(loading := info.context, _Loading):
        return path
    resolved = resolve_inside(loading.root, path)
    if resolved is None:
        raise ValueError(f'"{path}" is outside the project; move the file into it')
    if not os.path.isfile(resolved):  # noqa: PTH113 - Path.is_file raises on a name that is too long.
        raise ValueError(f'"{path}" is not a file; give its path from the project\'s root')
    loading.files.append(resolved)
    return resolved


def is_ignore_pattern(pattern: str) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return False
    return True


def _ignore_pattern(pattern: str) -> str:
    if not is_ignore_pattern(pattern):
        raise ValueError(f'"{pattern}" is not a pattern; write it as in .gitignore')
    return pattern.removeprefix("./")


IgnorePattern = Annotated[str, AfterValidator(_ignore_pattern)]
ProjectFile = Annotated[Path, AfterValidator(_project_file)]
"""A setting that names a file. It must lie in the project, and its content is part of every cache key."""


class Waiver(DataModel):
    """A gap that the project knowingly accepts."""

    gap: GapKind
    subject: str = Field(default="*", description="A path, language or detector; may hold * and ?.")
    reason: str = Field(min_length=1)


class Settings(DataModel):
    """The keys that belong to no domain."""

    version: Literal[1] = 1
    exclude: tuple[IgnorePattern, ...] = ()
    include: tuple[LeftOutRole, ...] = ()
    skip: tuple[str, ...] = ()
    fail_on: Severity | None = None
    waivers: tuple[Waiver, ...] = ()


class Source(msgspec.Struct, frozen=True):
    """Where a configuration is written."""

    path: Path
    table: KeyPath = ()


class Configuration(msgspec.Struct, frozen=True):
    root: Path
    settings: Settings
    source: Source
    """Where it is written, or would be."""
    named_files: tuple[Path, ...] = ()

    def of(self, domain: str) -> BaseModel:
        settings: BaseModel = getattr(self.settings, domain)
        return settings

    def digest(self, domain: str | None = None) -> str:
        """Of the settings, or one domain's, and of the files that are named, wherever the project lies."""
        settings = (self.of(domain) if domain else self.settings).model_dump_json()
        root = json.dumps(f"{self.root}{os.sep}", ensure_ascii=False)[:-1]
        files = (content_digest(path.read_bytes()) for path in self.named_files)
        return content_digest(" ".join([settings.replace(root, '"'), *files]).encode())

    def error(self, keys: KeyPath, problem: str) -> ConfigurationError:
        """An error that points at a key of the configuration file."""
        return ConfigurationError(f"{locate(self.source.path, (*self.source.table, *keys))}: {problem}")


def find_configuration(folder: Path) -> Source | None:
    own, shared = folder / "audit.toml", folder / "pyproject.toml"
    in_shared = _has_audit_table(shared)
    if not os.path.lexists(own):
        return Source(shared, ("tool", "audit")) if in_shared else None
    if in_shared:
        raise ConfigurationError(f"{own}: {shared.name} has a [tool.audit] table too; keep only one of them")
    return Source(own)


def _has_audit_table(pyproject: Path) -> bool:
    # The text is searched first, so that a fault in a file that is not ours stops no scan.
    if not pyproject.is_file() or "tool.audit" not in read_text(pyproject):
        return False
    tools = read_toml(pyproject).get("tool")
    return isinstance(tools, dict) and "audit" in tools


def load_configuration(root: Path, domains: Mapping[str, type[BaseModel]]) -> Configuration:
    """Read the configuration at `root`, with one table for each of `domains`."""
    model = _settings_model(tuple(domains.items()))
    source = find_configuration(root)
    if source is None or not has_own_file(root, source.path):
        return Configuration(root, model(), Source(root / "audit.toml"))
    loading = _Loading(root)
    settings = load_toml(source.path, model, table=source.table, context=loading)
    return Configuration(root, settings, source, tuple(loading.files))


@cache
def _settings_model(domains: tuple[tuple[str, type[BaseModel]], ...]) -> type[Settings]:
    tables: dict[str, Any] = {name: (model, Field(default_factory=model)) for name, model in domains}
    return create_model("Settings", __base__=Settings, **tables)
