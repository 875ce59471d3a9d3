"""Open a project as a commit or the index has it: its configuration, rules, ledger, baseline and triage."""

import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import tomli

from contract.decoding import decode
from contract.discovery import Domain
from contract.errors import ConfigurationError, UnreadableFileError
from contract.project import Project, open_project
from contract.selection.snapshots import Snapshot
from contract.suppressions.records import Record, load_records
from contract.target import read_regular_file

_OWN, _SHARED, _FOLDER = "audit.toml", "pyproject.toml", ".audit"


@dataclass(frozen=True)
class Policy:
    project: Project
    records: Sequence[Record]

    def judges_like(self, other: "Policy") -> bool:
        return self is other or self._terms() == other._terms()

    def _terms(self) -> object:
        rules = [rule.model_dump() for rule in self.project.rules.values()]
        ledgers = [one.ledger.policy for one in self.project.governance.values() if one.ledger]
        return rules, ledgers, self.project.configuration.digest()


class Policies:
    """Opens each distinct policy once. One that differs from the working tree's is read from a copy."""

    def __init__(self, root: Path, domains: Sequence[Domain], cleanup: ExitStack) -> None:
        self._root, self._domains, self._cleanup = root, domains, cleanup
        self._opened: dict[object, Policy] = {}

    def of(self, snapshot: Snapshot | None, name: str) -> Policy:
        """That of the working tree, if there is no snapshot. Errors place its files "in `name`"."""
        files = None if snapshot is None else _policy_files(snapshot)
        key = None if files is None or _are_on_disk(self._root, files) else tuple(files.items())
        if key not in self._opened:
            folder = self._root if key is None else self._copy(dict(key))
            try:
                project = open_project(self._root, self._domains, folder)
                self._opened[key] = Policy(project, load_records(project))
            except ConfigurationError as error:
                if key is None:
                    raise
                raise ConfigurationError(str(error).replace(f"{folder}{os.sep}", f"in {name}, ")) from None
        return self._opened[key]

    def _copy(self, files: Mapping[str, bytes]) -> Path:
        from tempfile import TemporaryDirectory

        folder = Path(self._cleanup.enter_context(TemporaryDirectory(prefix="audit-policy-"))).resolve()
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        return folder


def is_configured(snapshot: Snapshot, folder: str) -> bool:
    if posixpath.join(folder, _OWN) in snapshot.blobs:
        return True
    return _table_in(_content(snapshot, posixpath.join(folder, _SHARED)), _SHARED) is not None


def _policy_files(snapshot: Snapshot) -> dict[str, bytes]:
    """Any text in the configuration may be the name of a file that it needs."""
    named = [text for name in (_OWN, _SHARED) for text in _texts(_table_in(_content(snapshot, name), name))]
    kept = [
        path for path in snapshot.blobs if path.startswith(_FOLDER) and path.rpartition("/")[0] == _FOLDER
    ]
    paths = dict.fromkeys(map(posixpath.normpath, (_OWN, _SHARED, *kept, *named)))
    return {path: content for path in paths if (content := _content(snapshot, path)) is not None}


def _content(snapshot: Snapshot, path: str) -> bytes | None:
    destination = snapshot.resolve(path) if path in snapshot.blobs else None
    return snapshot.peek(destination)[1] if destination and destination in snapshot.blobs else None


def _table_in(content: bytes | None, name: str) -> object:
    text = decode(content or b"")
    if name == _SHARED and "tool.audit" not in text:
        return None
    # The fault is explained when the project is opened.
    with suppress(ValueError, RecursionError, AttributeError):
        data = tomli.loads(text)
        return data if name == _OWN else data.get("tool", {}).get("audit")
    return {}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _are_on_disk(root: Path, files: Mapping[str, bytes]) -> bool:
    kept = [f"{_FOLDER}/{path.name}" for path in (root / _FOLDER).glob("*") if not path.is_dir()]
    if any(name not in files and os.path.lexists(root / name) for name in (_OWN, _SHARED, *kept)):
        return False
    try:
        return all(read_regular_file(root / path) == content for path, content in files.items())
    except UnreadableFileError:
        return False
