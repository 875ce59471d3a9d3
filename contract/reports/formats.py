"""The forms that a report can take."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from contract.errors import ConfigurationError, suggest


class Format(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
    SARIF = "sarif"
    MARKDOWN = "markdown"
    GITHUB = "github"
    GITLAB = "gitlab"
    HTML = "html"

    @classmethod
    def for_file(cls, path: Path | None) -> "Format":
        name = f"{path.name}." if path else ""
        return next((form for mark, form in _MARKS.items() if mark in name), cls.TERMINAL)


_MARKS = {
    "gl-sast-report.json.": Format.GITLAB,
    ".sarif.": Format.SARIF,
    ".json.": Format.JSON,
    ".md.": Format.MARKDOWN,
    ".html.": Format.HTML,
}


@dataclass(frozen=True, slots=True)
class ReportFile:
    form: Format
    path: Path

    @classmethod
    def parse(cls, argument: str) -> "ReportFile":
        name, _, path = argument.partition("=")
        if not path:
            raise ConfigurationError(f'--also: "{argument}" is not FORMAT=FILE, as in markdown=summary.md')
        if name not in list(Format):
            raise ConfigurationError(f'--also: unknown format "{name}"; {suggest(name, list(Format))}')
        return cls(Format(name), Path(path))


class ListingFormat(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"


class MeterFormat(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
    HTML = "html"


class CritiqueFormat(StrEnum):
    MARKDOWN = "markdown"
    JSON = "json"
