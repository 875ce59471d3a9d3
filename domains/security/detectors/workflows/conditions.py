"""Tell from the `if` of a job or step who can make it run."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import partial

from domains.security.detectors.workflows.document import Node
from domains.security.detectors.workflows.events import UNKNOWN_TRIGGER
from domains.security.detectors.workflows.expressions import (
    EMBEDDED,
    Constant,
    Expression,
    Operation,
    Reference,
    parse_expression,
)

Known = str | bool | None
"""None where it cannot be told."""

# Equals nothing that a workflow would write, and no other fact.
_OTHER = "\0"
_STRANGER = f"{_OTHER}stranger"
_OWN_NAME = r"github\.(repository(_owner|_id)?|event\.(repository|pull_request\.base\.repo)\.(full_name|id))"
_OF_A_STRANGER: dict[str, str | bool] = {
    _OWN_NAME: f"{_OTHER}ours",
    r".*\.(head\.repo|head_repository)\.(full_name|id|owner\.login)": f"{_OTHER}theirs",
    r".*\.(head\.repo|head_repository)\.fork": True,
    r"github\.(triggering_)?actor|github\.event\.(.*\.)?(user|sender|actor)\.login": _STRANGER,
    r"github\.event\.(label|pull_request\.labels\.\*|issue\.labels\.\*)\.name": f"{_OTHER}unlabelled",
    r"github\.event\.pull_request\.merged": False,
    r"github\.event\.workflow_run\.event": "pull_request",
}
_ASSOCIATIONS = ("none", "first_timer", "first_time_contributor", "contributor")
_RUNS_REGARDLESS = re.compile(r"\b(always|cancelled|failure)\(")


class Access(IntEnum):
    NEVER = 0
    MAINTAINERS = 1
    """A stranger needs a maintainer to label, merge or start it."""
    ANYONE = 2


def access(condition: Node, trigger: str) -> Access:
    text = condition.text.strip()
    if embedded := EMBEDDED.fullmatch(text):
        text = embedded[1]
    # With text round an expression, the condition is a string, and so always true.
    if not text or "${{" in text:
        return Access.ANYONE
    expression = parse_expression(text, condition.place)
    if not _may_hold(expression, partial(_of_the_event, trigger)):
        return Access.NEVER
    is_open = any(_may_hold(expression, partial(_of_a_stranger, trigger, known)) for known in _ASSOCIATIONS)
    return Access.ANYONE if is_open else Access.MAINTAINERS


def runs_regardless(condition: Node) -> bool:
    """Whether a job may run although one that it needs was skipped."""
    return bool(_RUNS_REGARDLESS.search(condition.text.lower()))


def _of_the_event(trigger: str, name: str) -> Known:
    return trigger if name == "github.event_name" and trigger != UNKNOWN_TRIGGER else None


def _of_a_stranger(trigger: str, association: str, name: str) -> Known:
    if name.endswith(".author_association"):
        return association
    facts = (fact for pattern, fact in _OF_A_STRANGER.items() if re.fullmatch(pattern, name))
    return next(facts, _of_the_event(trigger, name))


def _may_hold(expression: Expression, facts: Callable[[str], Known]) -> bool:
    return _evaluate(expression, facts) not in (False, "")


def _evaluate(expression: Expression, facts: Callable[[str], Known]) -> Known:
    if isinstance(expression, Constant):
        return expression.value
    if isinstance(expression, Reference):
        return facts(".".join(expression.path))
    if expression.fields or _compares_own_name(expression):
        return None
    operands = [_evaluate(operand, facts) for operand in expression.operands]
    truths = [None if operand is None else bool(operand) for operand in operands]
    match expression.name, operands:
        case "||" | "fromjson", [only]:
            return only
        case "&&", _:
            return False if False in truths else None if None in truths else True
        case "||", _:
            return True if True in truths else None if None in truths else False
        case "!", [only] if only is not None:
            return not only
        case "==" | "!=", [left, right] if None not in operands and type(left) is type(right):
            return (left == right) == (expression.name == "==")
        # A stranger chooses their own name, so a search of it for some word keeps nobody out.
        case "contains", [str(whole), str(part)] if whole != _STRANGER:
            return part in whole
    return None


def _compares_own_name(operation: Operation) -> bool:
    """`github.repository == 'acme/shop'` keeps a job off forks' own runs, and lets every stranger in."""
    kinds = {type(operand) for operand in operation.operands}
    return kinds == {Constant, Reference} and any(
        isinstance(operand, Reference) and re.fullmatch(_OWN_NAME, ".".join(operand.path))
        for operand in operation.operands
    )
