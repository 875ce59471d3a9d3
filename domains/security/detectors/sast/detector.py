"""The hooks of the `sast` detector."""

from collections.abc import Sequence

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.rules import Rule
from contract.target import Target
from domains.security.settings import SecuritySettings

LANGUAGES = ("python", "javascript", "typescript", "vue", "svelte", "astro", "go", "java", "jsp", "c", "cpp")


@hookimpl
def claims() -> Claims:
    return Claims(band=3, languages=LANGUAGES)


@hookimpl
def applies_to(target: Target) -> bool:
    return any(file.language in (*LANGUAGES, "template") for file in target.files.values())


@hookimpl
def check(target: Target, rules: Sequence[Rule], settings: SecuritySettings) -> Outcome:
    from domains.security.detectors.sast.analysis import analyse

    return analyse(target, rules, settings)
