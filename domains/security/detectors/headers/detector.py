"""The hooks of the `headers` detector."""

from collections.abc import Sequence

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.rules import Rule
from contract.target import Target


@hookimpl
def claims() -> Claims:
    return Claims(band=3)


@hookimpl
def applies_to(target: Target) -> bool:
    return bool(target.files)


@hookimpl
def check(target: Target, rules: Sequence[Rule]) -> Outcome:
    from domains.security.detectors.headers.analysis import analyse

    return analyse(target, rules)
