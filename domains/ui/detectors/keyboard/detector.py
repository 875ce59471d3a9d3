"""The hooks of the `keyboard` detector."""

from typing import TYPE_CHECKING

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.target import Target
from domains.ui.settings import UiSettings

if TYPE_CHECKING:
    from domains.ui.tour import Inspect


@hookimpl
def claims() -> Claims:
    return Claims(band=3)


@hookimpl
def applies_to() -> bool:
    """It was asked for, so having no page is a gap."""
    return True


@hookimpl
def check(target: Target, settings: UiSettings) -> Outcome:
    from domains.ui.audit import audit_pages

    def prepare() -> "Inspect":
        from domains.ui.detectors.keyboard.inspection import inspect

        return inspect

    return audit_pages(target, settings, prepare)
