"""The hooks of the `deps` detector."""

from collections.abc import Sequence

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.target import Target
from domains.security.detectors.deps.lockfiles.formats import dependency_files
from domains.security.rules import SecurityRule
from domains.security.settings import SecuritySettings


@hookimpl
def claims() -> Claims:
    return Claims(band=3, only_if_touched=True, preparation="advisories update --if-needed")


@hookimpl
def applies_to(target: Target) -> bool:
    return bool(target.shared(dependency_files))


@hookimpl
def outside_inputs(target: Target) -> list[str]:
    from domains.security.detectors.deps.advisories.stock import identify_stock

    return identify_stock(target)


@hookimpl
def check(target: Target, rules: Sequence[SecurityRule], settings: SecuritySettings) -> Outcome:
    from domains.security.detectors.deps.audit import audit

    return audit(target, rules, settings.dependencies)
