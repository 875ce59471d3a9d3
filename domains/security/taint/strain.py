"""Bound how far calls are followed, by a count that depends on the chain of calls alone.

Intricate contexts beget more of them, without end in a recursion. So each call adds to the strain of the
chain that leads to it. Under more strain the arguments lose their detail, and at last the call is not
followed. An attack that is handed on plainly adds none to a light strain, so it is followed to any depth.
"""

from __future__ import annotations

import functools
from typing import Final, NamedTuple

from contract.code import ir
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.referents import FunctionRef
from domains.security.taint.taints import Taint
from domains.security.taint.values import Value

# A library has many ways in, and its inner functions are mostly public too.
FROM_SURFACE: Final = 6
# A glance asks only what a function stores. It has a short range of its own, so that it ends in no cycle.
GLANCE: Final = 100

_WITHOUT_TAINT = 7
_COARSE = 13
_MOST = 14
_MOST_IN_GLANCE = GLANCE + 1
_OF_DETOUR = 6
_MOST_COST = 40
_OF_LESSER_TAINT = 3

# A set of strains has a bit for each.
ANY: Final = (2 << _MOST) - 1
AT_START: Final = 1


class Step(NamedTuple):
    """What a call does to the strain. It `adds` None if it hands on no taint."""

    adds: int | None
    is_plain: bool
    is_start: bool = False
    # Whether the caller's earlier calls have cost so much that, far down a chain, the rest go without detail.
    is_spent: bool = False

    def after(self, strain: int) -> int:
        if self.is_start:
            return strain
        if strain >= _COARSE:
            return strain + 1
        if self.is_spent and strain >= FROM_SURFACE:
            return _COARSE
        if self.adds is not None:
            return min(strain + max(self.adds, strain > _WITHOUT_TAINT), _COARSE)
        # The callee is followed by itself too, so there is little to learn far down. Few levels serve all.
        return _WITHOUT_TAINT if strain < _WITHOUT_TAINT else _COARSE

    def is_coarse(self, strain: int) -> bool:
        return not self.is_plain and _COARSE <= self.after(strain) < GLANCE

    def is_followed(self, strain: int) -> bool:
        return self.after(strain) <= (_MOST_IN_GLANCE if strain >= GLANCE else _MOST)


def of_call(
    frame: Frame, callee: FunctionRef, values: list[Value], taints: list[Taint], is_plain: bool
) -> Step:
    if frame.function is None and not frame.is_lookup:
        return Step(0, is_plain, is_start=True)
    is_detour = _is_recursive(frame, callee) or _leaves_own_code(frame, callee)
    has_request = any(map(is_request, values))
    if not taints and not has_request:
        # An inner function has no start of its own, so it is followed as a part of the outer one.
        return Step(None, is_plain, is_start=callee.function in frame.defined)
    is_spent = not is_plain and frame.cost > _MOST_COST
    if is_detour:
        return Step(_OF_DETOUR, is_plain, is_spent=is_spent)
    if not has_request and _is_passed_between_modules(frame, callee, taints):
        return Step(_OF_LESSER_TAINT, is_plain, is_spent=is_spent)
    if has_request or any(map(frame.kinds.is_attack, taints)):
        return Step(0 if is_plain else 1, is_plain, is_spent=is_spent)
    return Step(1 if is_plain else _OF_LESSER_TAINT, is_plain, is_spent=is_spent)


def is_request(value: Value) -> bool:
    return any([isinstance(referent, Api) and referent.gives_input for referent in value.referents])


@functools.cache
def alike(step: Step, strain: int, callee_holds_under: int) -> int:
    """The strains on a caller under which this call would come out just as it has under `strain`."""

    def is_alike(other: int) -> bool:
        if not (step.is_followed(strain) and step.is_followed(other)):
            return step.is_followed(strain) == step.is_followed(other)
        is_same_context = step.is_coarse(strain) == step.is_coarse(other)
        return is_same_context and bool(callee_holds_under >> step.after(other) & 1)

    return sum(1 << other for other in range(_MOST + 1) if is_alike(other))


def _is_passed_between_modules(frame: Frame, callee: FunctionRef, taints: list[Taint]) -> bool:
    """What a library's module calls in another is public too, and is called with untouched parameters."""
    reworked = frame.kinds.masks["reworked"]
    return callee.path != frame.path and all(
        [taint.label == "parameter" and not taint.live & reworked for taint in taints]
    )


def _leaves_own_code(frame: Frame, callee: FunctionRef) -> bool:
    file = frame.engine.program.target.files.get(callee.path)
    return file is not None and file.role == "vendored" and callee.path != frame.path


def _is_recursive(frame: Frame, callee: FunctionRef) -> bool:
    """Whether the caller is the function itself, or a function inside it."""
    if frame.function is None or frame.path != callee.path:
        return False
    (start, end), (inner_start, inner_end) = ir.offsets(callee.function.at), ir.offsets(frame.function.at)
    return start <= inner_start and inner_end <= end
