"""What a run has done so far. It is kept in git's own folder, which no checkout or clone can fill."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from contract.errors import ConfigurationError
from contract.remedy.frontier import Frontier, State
from contract.remedy.plan import Plan
from contract.remedy.recovery import Turn
from contract.remedy.scopes import within
from contract.saving import save

Stored = TypeVar("Stored", bound=msgspec.Struct)


class Progress(msgspec.Struct):
    """Of one task or checkpoint."""

    state: State = State.WAITING
    note: str = ""
    """What it is doing, or why it was handed back."""
    alone: bool = False
    holds_scope: bool = False
    ignored: list[str] = []
    """What git ignored in its scope as it began. That is the user's, whatever a worker does to .gitignore."""
    commit: str | None = None
    """Set just before the branch moves to it, so that a kill between the two loses nothing."""
    checks: list[str] = []
    reconciled: bool = False
    turns: list[Turn] = []
    basis: str = ""
    """A digest of all that it was tried with. Until that changes, trying again would show nothing new."""

    def own(self, edits: Sequence[str], scope: Sequence[str]) -> list[str]:
        return sorted(set(within(edits, scope)).difference(within(edits, self.ignored)))


class Evidence(msgspec.Struct, frozen=True):
    """The result of a verification, or of final acceptance."""

    state: Literal["passed", "failed", "uncovered"]
    commit: str
    basis: str = ""
    note: str = ""


class Record(msgspec.Struct, kw_only=True):
    version: Literal[1] = 1
    branch: str
    base: str
    head: str
    workers: int = 1
    progress: dict[str, Progress] = {}
    verifications: dict[str, Evidence] = {}
    acceptance: Evidence | None = None
    strays: list[str] = []
    undone: dict[str, str] = {}
    """The user's uncommitted files that were reverted or deleted during a run, and a commit with each."""
    pull_request: str = ""
    push_failure: str = ""

    def frontier(self, plan: Plan) -> Frontier:
        states = {name: progress.state for name, progress in self.progress.items()}
        alone = [name for name, progress in self.progress.items() if progress.alone]
        return Frontier(plan, self.workers, states, alone)


def load_stored(path: Path, kind: type[Stored]) -> Stored | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise ConfigurationError(f"{path}: damaged, or of another version: {error}; delete it") from None


def store(path: Path, value: msgspec.Struct) -> None:
    save(path, msgspec.json.encode(value).decode())
