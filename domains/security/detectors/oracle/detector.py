"""The hooks of the `oracle` detector."""

from collections.abc import Callable, Sequence

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.rules import Rule
from contract.target import Target
from domains.security.settings import SecuritySettings

_LANGUAGES = ("python", "javascript", "typescript", "go", "java")


@hookimpl
def claims() -> Claims:
    return Claims(band=3, languages=_LANGUAGES, works_aside=True)


@hookimpl
def applies_to(target: Target) -> bool:
    return any(file.language in _LANGUAGES for file in target.files.values())


@hookimpl
def check(
    target: Target, rules: Sequence[Rule], settings: SecuritySettings
) -> Outcome | Callable[[], Outcome]:
    from domains.security.detectors.oracle.analysis import analyse

    return analyse(target, rules, settings)
