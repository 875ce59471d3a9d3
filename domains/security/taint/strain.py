"""Bound how far calls are followed, by a count that depends on the chain of calls alone.

Intricate contexts beget more of them, without end in a recursion. So each call adds to the strain of the
chain that leads to it. Under more strain the arguments lose their detail, and at last the call is not
followed. A taint that is handed on plainly adds none, so it is followed to any depth.
"""

from __future__ import annotations

from typing import Final

from contract.code import ir
from domains.security.taint.frame import Frame
from domains.security.taint.referents import FunctionRef

COARSE: Final = 12
_MOST = 14
# A glance asks only what a function stores. It has a short range of its own, so that it ends in no cycle.
GLANCE: Final = 100
_MOST_IN_GLANCE = GLANCE + 3
# A library has many ways in, and its inner functions are mostly public too.
FROM_SURFACE: Final = 5

_OF_DETOUR = 6
_WITHOUT_TAINT = 3


def is_coarse(strain: int) -> bool:
    return COARSE < strain < GLANCE


def is_bearable(strain: int) -> bool:
    return strain <= (_MOST_IN_GLANCE if strain >= GLANCE else _MOST)


def of_call(frame: Frame, callee: FunctionRef, is_tainted: bool, is_plain: bool) -> int:
    if frame.strain > COARSE:
        return frame.strain + 1
    if _is_recursive(frame, callee) or _leaves_own_code(frame, callee):
        return min(frame.strain + _OF_DETOUR, COARSE + 1)
    if is_tainted:
        return frame.strain if is_plain else frame.strain + 1
    # The callee is followed by itself too, so with no taint in hand there is little to learn far down.
    return frame.strain + _WITHOUT_TAINT


def _leaves_own_code(frame: Frame, callee: FunctionRef) -> bool:
    file = frame.engine.program.target.files.get(callee.path)
    return file is not None and file.role == "vendored" and callee.path != frame.path


def _is_recursive(frame: Frame, callee: FunctionRef) -> bool:
    """Whether the caller is the function itself, or a function inside it."""
    if frame.function is None or frame.path != callee.path:
        return False
    (start, end), (inner_start, inner_end) = ir.offsets(callee.function.at), ir.offsets(frame.function.at)
    return start <= inner_start and inner_end <= end
