"""What to do after a turn that did not pass: repair again, diagnose, or hand the task back."""

from collections.abc import Sequence
from enum import StrEnum

import msgspec


class Move(StrEnum):
    REPAIR = "repair"
    DIAGNOSE = "diagnose"
    HAND_BACK = "hand-back"


class Turn(msgspec.Struct, frozen=True, kw_only=True):
    """One run of a worker that did not finish its task."""

    move: Move
    failure: str = ""
    """What the gate said."""
    learnt: tuple[str, ...] = ()
    boundary: str = ""
    """Why the worker cannot go on within its bounds."""
    broke_off: bool = False
    """The worker crashed or hung, which says nothing of the task."""
    kept: str | None = None
    """The commit that holds its edits."""


def next_move(turns: Sequence[Turn], attempts: int) -> tuple[Move, str]:
    """The move, and the reason for it if that is to hand the task back."""
    if not turns:
        return Move.REPAIR, ""
    *earlier, last = turns
    if last.boundary:
        return Move.HAND_BACK, last.boundary
    repairs = [turn for turn in turns if turn.move == Move.REPAIR]
    failure = repairs[-1].failure.partition("\n")[0]
    if len(repairs) >= attempts:
        return Move.HAND_BACK, f"its attempts are spent; {failure}"
    if _evidence(last).difference(*map(_evidence, earlier)):
        return Move.REPAIR, ""
    if last.move == Move.REPAIR:
        return Move.DIAGNOSE, ""
    return Move.HAND_BACK, f"diagnosis gave no new evidence; {failure}"


def _evidence(turn: Turn) -> set[str]:
    """Without digits, since a time or a line number that differs is no news."""
    return {"".join(filter(str.isalpha, text.lower())) for text in (turn.failure, *turn.learnt)} - {""}
