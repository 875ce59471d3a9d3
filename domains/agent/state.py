"""What Reason Guard keeps of a session between hook calls, and how much of the session that covers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import msgspec

from contract.agents.sessions import sessions_folder
from contract.saving import save
from contract.wording import count
from domains.agent.cursor import Cursor
from domains.agent.ledger import Ledger
from domains.agent.settings import Mode

FOLDER, FILE = "reason-guard", "state.json"


class State(msgspec.Struct):
    """The cursor and the ledger are saved as one, so a kill can part no summary from its effect."""

    version: Literal[1]
    session: str = ""
    root: str = ""
    mode: Mode = "full"
    rollout: str = ""
    events: int = 0
    began_empty: bool = False
    """Whether the session's start was heard before it had a rollout, so that none of it is history."""
    problem: str = ""
    """Why the rollout could not be read at the last call."""
    cursor: Cursor = msgspec.field(default_factory=Cursor)
    ledger: Ledger = msgspec.field(default_factory=Ledger)

    @property
    def coverage(self) -> Literal["complete", "partial", "reduced"]:
        if self.gaps:
            return "reduced"
        return "partial" if self.limits else "complete"

    @property
    def gaps(self) -> list[str]:
        """What should have been read, and may not have been."""
        gaps = list(dict.fromkeys(filter(None, (*self.cursor.lapses, self.problem))))
        if self.cursor.damaged:
            gaps.append(f"{count(self.cursor.damaged, 'line')} of the rollout could not be read")
        if dropped := self.ledger.counters.entries_dropped:
            gaps.append(f"the oldest {dropped:,} of the findings and obligations were dropped")
        if not gaps and not self.ledger.counters.summaries:
            gaps.append("the rollout shows no reasoning summary; see model_reasoning_summary in Codex")
        return gaps

    @property
    def limits(self) -> list[str]:
        """What was left out by design."""
        limits = []
        if self.cursor.has_skipped_history:
            limits.append(f"the mode {self.mode} leaves out the start of the rollout")
        if claims := self.ledger.counters.claims_not_judged:
            limits.append(f"{count(claims, 'claim')} came before the tools were heard, and went unjudged")
        if promises := sum(entry.is_history for entry in self.ledger.open_obligations):
            limits.append(f"{count(promises, 'obligation')} may have been met before the tools were heard")
        return limits


def load_state(folder: Path) -> State:
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=State)
    except FileNotFoundError:
        return State(version=1)
    except (OSError, ValueError, msgspec.DecodeError):
        return State(version=1, cursor=Cursor(lapses=["the stored state was damaged"]))


def save_state(folder: Path, state: State) -> None:
    save(folder / FILE, msgspec.json.encode(state).decode())


def states_of(root: Path) -> Iterator[State]:
    """The project's sessions, the latest first."""
    files = sorted(sessions_folder().glob(f"*/{FOLDER}/{FILE}"), key=lambda file: -file.stat().st_mtime_ns)
    states = (load_state(file.parent) for file in files)
    return (state for state in states if state.root == str(root))
