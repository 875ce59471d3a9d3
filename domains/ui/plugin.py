"""The ui domain's hooks. Every scan loads them, so each imports what it needs."""

from collections.abc import Sequence
from typing import cast

from contract.configuration import Configuration
from contract.governance import Governance
from contract.hooks import Formats, hookimpl
from contract.rules import Rule
from domains.ui.settings import UiSettings


@hookimpl
def formats() -> Formats:
    return Formats(UiSettings)


@hookimpl
def on_request() -> bool:
    """It runs the pages' scripts, which a project's own configuration must not be able to bring about."""
    return True


@hookimpl
def govern(domain: str, configuration: Configuration, rules: Sequence[Rule]) -> Governance:
    from contract.plain_governance import PlainGovernance

    settings = cast(UiSettings, configuration.of(domain))
    return PlainGovernance.by_taxonomy(domain, rules, blocks_from=settings.blocks_from)
