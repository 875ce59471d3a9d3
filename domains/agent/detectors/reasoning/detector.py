"""The hooks of the `reasoning` detector."""

from collections.abc import Sequence

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.rules import Rule
from contract.target import Target


@hookimpl
def claims() -> Claims:
    return Claims(band=3)


@hookimpl
def applies_to() -> bool:
    """It was asked for, so having nothing to read is a gap."""
    return True


@hookimpl
def check(target: Target, rules: Sequence[Rule]) -> Outcome:
    from domains.agent.detectors.reasoning.sessions import audit_sessions

    return audit_sessions(target, {rule.id for rule in rules})
