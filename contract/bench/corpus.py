"""Read a corpus: `<class>/<id>/` folders that each hold a label and its twins."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictBool

from contract.bench.request import Part
from contract.bench.taxonomy import NAME_PATTERN
from contract.datafiles import DataModel, load_json
from contract.decoding import decode
from contract.errors import ConfigurationError, UnreadableFileError, suggest
from contract.finding import Finding
from contract.selection.languages import language_of
from contract.target import read_regular_file

LABEL_FILE = "canonical.json"
DATA_FOLDER = "data"
BASELINE_FILE = "baseline.json"
HELD_OUT_ONE_IN = 5
# A twin that is one file is scanned under this stem, so that its name gives nothing away.
NEUTRAL_STEM = "app"

_LITTER = {"__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini"}

Files = Mapping[str, bytes]
"""Contents, by POSIX path."""


class Twin(StrEnum):
    VULN = "vuln"
    SAFE = "safe"
    FLIPPED = "flipped"
    NOOP = "noop"


class Label(DataModel):
    """A cell's `canonical.json`: the one flaw that its vulnerable twin has and its safe twin has not."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True, str_strip_whitespace=True)

    version: Literal[1] = 1
    id: str = Field(pattern=NAME_PATTERN, description="The name of the cell's folder.")
    class_: str = Field(alias="class", pattern=NAME_PATTERN, description="The name of the folder above.")
    rule: str | None = Field(default=None, description="The rule that should catch it, if there is one.")
    language: str | None = Field(default=None, min_length=1, description="By default, that of the file.")
    file: str = Field(description="The vulnerable twin itself, or a path inside it if it is a folder.")
    line: Annotated[int, Field(ge=1, strict=True)] = Field(description="Of the dangerous operation.")
    why: str = Field(min_length=1)
    fix_sha: str | None = Field(default=None, pattern=r"^[0-9a-f]{7,64}$", description="The real fix.")
    pinned: tuple[str, ...] = Field(default=(), description="Names that carry meaning, so are not renamed.")
    guarded: StrictBool = Field(default=False, description="The fix is a guard: flipped and noop exist.")
    known_miss: StrictBool = Field(default=False, description="The flaw is not caught yet.")
    known_false_alarm: StrictBool = Field(default=False, description="The safe twin is still flagged.")


@dataclass(frozen=True, eq=False)
class Cell:
    folder: Path
    label: Label
    language: str
    path: str
    """Of the flawed file, as it is scanned."""
    twins: Mapping[Twin, Files]

    @property
    def name(self) -> str:
        return f"{self.label.class_}/{self.label.id}"

    @property
    def part(self) -> Part:
        return part_of(self.label.id)

    @property
    def lines(self) -> range:
        return range(self.label.line, self.label.line + 1)

    @property
    def data(self) -> Path | None:
        """What a detector needs beside the code, such as advisories."""
        return data if (data := self.folder / DATA_FOLDER).is_dir() else None

    def is_of_class(self, finding: Finding) -> bool:
        return finding.class_ == self.label.class_

    def is_shown_by(self, finding: Finding, lines: range | None) -> bool:
        """Whether a finding is of the cell's flaw, which stands on `lines` or, without them, anywhere."""
        if lines is None or not self.is_of_class(finding):
            return self.is_of_class(finding)
        return finding.points_at(self.path, lines)


def part_of(cell_id: str) -> Part:
    """Decided by the id alone, so that adding cells or moving one to another class changes nothing."""
    draw = int.from_bytes(hashlib.sha256(cell_id.encode()).digest()[:8])
    return Part.TUNING if draw % HELD_OUT_ONE_IN else Part.HELD_OUT


def cell_folders(corpus: Path) -> list[Path]:
    """Stray files too, so that loading them is an error."""
    if not corpus.is_dir():
        raise ConfigurationError(f"{corpus}: no such folder; name a corpus of <class>/<id>/ folders")
    folders = []
    for group in _entries(corpus):
        if group.is_dir():
            folders += _entries(group)
        elif group.suffix != ".md" and group.name != BASELINE_FILE:
            folders.append(group)
    return folders


def load_cells(folders: Iterable[Path]) -> list[Cell]:
    """Every cell, or one error that names each that is malformed."""
    cells, problems = [], []
    for path in folders:
        try:
            cells.append(load_cell(path))
        except ConfigurationError as error:
            problems.append(str(error))
    if problems:
        raise ConfigurationError("\n".join(problems))
    return cells


def load_cell(folder: Path) -> Cell:
    if not folder.is_dir():
        raise ConfigurationError(f"{folder}: belongs to no cell; move it into a <class>/<id>/ folder")
    source = folder / LABEL_FILE
    label = _load_label(source)
    entries = _twin_entries(folder, label)
    twins = {twin: _read_twin(entry) for twin, entry in entries.items()}
    for twin, files in twins.items():
        if twin != Twin.SAFE and files == twins[Twin.SAFE]:
            raise ConfigurationError(f"{entries[twin]}: is the same as the safe twin; make them differ")
    vuln = entries[Twin.VULN]
    paths = {name: name for name in twins[Twin.VULN]} if vuln.is_dir() else {vuln.name: _neutral(vuln)}
    if label.file not in paths:
        raise ConfigurationError(
            f'{source}: file: "{label.file}" is not in vuln; {suggest(label.file, paths)}'
        )
    content = twins[Twin.VULN][paths[label.file]]
    lines = decode(content).split("\n")
    if label.line > len(lines) or not lines[label.line - 1].strip():
        raise ConfigurationError(f"{source}: line: {label.file} has nothing on line {label.line}; correct it")
    language = label.language or language_of(label.file, content)
    if language is None:
        raise ConfigurationError(f"{source}: language: cannot be told from {label.file}; add this key")
    return Cell(folder, label, language, paths[label.file], twins)


def _entries(folder: Path) -> list[Path]:
    return sorted(
        entry for entry in folder.iterdir() if entry.name not in _LITTER and not entry.name.startswith(".")
    )


def _load_label(source: Path) -> Label:
    label = load_json(source, Label)
    for key, value, folder in (
        ("id", label.id, source.parent),
        ("class", label.class_, source.parent.parent),
    ):
        if value != folder.name:
            raise ConfigurationError(f'{source}: {key}: "{value}" differs from its folder, "{folder.name}"')
    return label


def _twin_entries(folder: Path, label: Label) -> dict[Twin, Path]:
    wanted = list(Twin) if label.guarded else [Twin.VULN, Twin.SAFE]
    found: dict[str, Path] = {}
    for entry in _entries(folder):
        stem = entry.name.partition(".")[0]
        if entry.name in (LABEL_FILE, DATA_FOLDER):
            continue
        if stem not in list(Twin):
            raise ConfigurationError(f"{entry}: is no twin; {suggest(stem, Twin)}")
        if stem not in wanted:
            raise ConfigurationError(f'{entry}: is a twin of a guard; set "guarded": true in {LABEL_FILE}')
        if found.setdefault(stem, entry) != entry:
            raise ConfigurationError(f"{entry}: {found[stem].name} is the {stem} twin too; keep one of them")
    for twin in wanted:
        if twin not in found:
            raise ConfigurationError(f"{folder}: the {twin} twin is missing; add it, as a file or a folder")
    return {twin: found[twin] for twin in wanted}


def _read_twin(entry: Path) -> Files:
    if not entry.is_dir():
        return {_neutral(entry): _read(entry)}
    inside = (path.relative_to(entry) for path in sorted(entry.rglob("*")) if not path.is_dir())
    files = {path.as_posix(): _read(entry / path) for path in inside if _LITTER.isdisjoint(path.parts)}
    if not files:
        raise ConfigurationError(f"{entry}: is empty; put the twin's files in it")
    return files


def _read(path: Path) -> bytes:
    try:
        return read_regular_file(path)
    except UnreadableFileError as error:
        raise ConfigurationError(f"{path}: {error}; put a readable file in its place") from None


def _neutral(twin: Path) -> str:
    return NEUTRAL_STEM + "".join(twin.suffixes)
