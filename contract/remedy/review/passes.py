"""The rounds of one review, and the policy that says which is due next."""

from enum import StrEnum
from pathlib import Path
from typing import Literal

import msgspec

from contract.remedy.record import load_stored
from contract.remedy.worktree import Worktree
from contract.scan.cache import values_digest

MAX_PASSES = 2
MAX_FRUITLESS_REPAIRS = 2

Standing = Literal["clean", "blocked", "incomplete"]


class Step(StrEnum):
    FULL = "full"
    FOCUSED = "focused"


class Remark(msgspec.Struct, frozen=True, kw_only=True):
    """A reviewer's finding, or the scan's, as adjudicated."""

    id: str
    axis: str
    blocking: bool
    claim: str
    path: str = ""
    line: int | None = None
    raised_by: tuple[str, ...] = ()
    rejected: str = ""


class Round(msgspec.Struct, kw_only=True):
    """It is stored before it begins, so one that is cut short stays incomplete."""

    step: Step
    commit: str
    tree: str
    state: Literal["complete", "incomplete", "invalidated"] = "incomplete"
    note: str = "it was interrupted"
    directed: str = ""
    """The reason that a person gave for it."""
    covered: dict[str, dict[str, str]] = {}
    """What each reviewer says that it examined."""
    remarks: list[Remark] = []
    resolved: list[str] = []
    risks: list[str] = []
    """Of the repairs since the last full pass."""


class History(msgspec.Struct, kw_only=True):
    version: Literal[1] = 1
    rounds: list[Round] = []

    @property
    def completed(self) -> list[Round]:
        return [each for each in self.rounds if each.state == "complete"]

    @property
    def passes(self) -> list[Round]:
        return [each for each in self.completed if each.step == Step.FULL]

    @property
    def unspent_word(self) -> str:
        """A pass that a person asked for is owed until one completes."""
        return next((each.directed for each in self.rounds[-1:] if each.state != "complete"), "")

    def blocking(self) -> list[Remark]:
        remarks = self.completed[-1].remarks if self.completed else []
        return [each for each in remarks if each.blocking and not each.rejected]


def next_step(history: History, tree: str, *, directed: bool = False) -> Step | None:
    if directed or not history.passes:
        return Step.FULL
    last = history.completed[-1]
    if last.tree != tree:
        return None if _is_stagnant(history) else Step.FOCUSED
    return Step.FULL if last.risks and not history.blocking() and len(history.passes) < MAX_PASSES else None


def standing(history: History, tree: str) -> tuple[Standing, str]:
    latest = history.rounds[-1]
    if _is_stagnant(history):
        return "blocked", "repairs are resolving nothing; a person must decide, with --another-pass REASON"
    if latest.tree == tree and latest.state != "complete" and not history.blocking():
        return "incomplete", f"the {latest.step} round does not count: {latest.note}"
    if not history.completed or history.completed[-1].tree != tree:
        return "incomplete", latest.note or "the change is no longer what was reviewed"
    if history.blocking():
        return "blocked", "repair what blocks, then run audit-gate review again"
    if risks := history.completed[-1].risks:
        way = "a person's word: --another-pass REASON" if len(history.passes) >= MAX_PASSES else "a full pass"
        return "incomplete", f"the repair is high-risk ({', '.join(risks)}), and needs {way}"
    return "clean", "nothing blocks"


def _is_stagnant(history: History) -> bool:
    recent = history.completed[-MAX_FRUITLESS_REPAIRS - 1 :]
    blocking = {remark.id for remark in history.blocking()}
    return (
        len(recent) > MAX_FRUITLESS_REPAIRS
        and all(each.step == Step.FOCUSED and not each.resolved for each in recent[1:])
        and any(remark.id in blocking for remark in recent[0].remarks)
    )


def history_file(worktree: Worktree, branch: str | None, base: str) -> Path:
    """One goal is one branch's work on one base."""
    goal = values_digest(worktree.prefix, branch, base)
    return worktree.private / f"review-{goal[:16]}.json"


def load_history(file: Path) -> History:
    return load_stored(file, History) or History()
