"""The hooks of the `llm` detector."""

from typing import TYPE_CHECKING

from contract.hooks import Claims, hookimpl
from contract.target import Target
from domains.security.settings import SecuritySettings

if TYPE_CHECKING:
    from contract.ladder.brief import Brief
    from contract.ladder.focus import Focus


@hookimpl
def claims() -> Claims:
    """No language: a model reads them all, but its silence does not make a file count as examined."""
    return Claims(band=2)


@hookimpl
def applies_to(target: Target) -> bool:
    return any(file.language for file in target.files.values())


@hookimpl
def brief(target: Target, settings: SecuritySettings, focus: "Focus") -> "Brief":
    from domains.security.detectors.llm.scopes import make_brief

    return make_brief(target, settings, focus)
