"""The security domain's hooks."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, cast

from contract.configuration import Configuration
from contract.errors import suggest
from contract.exhibits import Exhibit
from contract.governance import Governance
from contract.hooks import Formats, hookimpl
from contract.selection.scope import Scope
from contract.target import Target
from domains.security.governance import govern_rules
from domains.security.ledger import DEFAULT_LEDGER, load_ledger
from domains.security.policy import load_policy
from domains.security.rules import SecurityRule
from domains.security.score import SecurityScore
from domains.security.settings import SecuritySettings

if TYPE_CHECKING:
    from contract.agents.tools import Workspace


@hookimpl
def formats() -> Formats:
    return Formats(SecuritySettings, SecurityRule, SecurityScore)


@hookimpl
def govern(
    domain: str, configuration: Configuration, rules: Sequence[SecurityRule], detectors: Sequence[str]
) -> Governance:
    settings = cast(SecuritySettings, configuration.of(domain))
    own_rules = (
        rule for path in dict.fromkeys(settings.rules) for rule in SecurityRule.load(path, detectors)
    )
    all_rules = [*rules, *own_rules]
    known = {rule.id for rule in all_rules}
    for name in settings.overrides:
        if name not in known:
            raise configuration.error([domain, "overrides", name], f"unknown rule; {suggest(name, known)}")
    path = settings.ledger or configuration.root / DEFAULT_LEDGER
    ledger = load_ledger(configuration.root, path)
    return govern_rules(all_rules, load_policy(settings.policy), ledger, path, settings)


@hookimpl
def agent_tools(workspace: "Workspace") -> Sequence[Callable[..., object]]:
    def surface(paths: list[str] | None = None, limit: int = 100) -> dict[str, Any]:
        """List the routes whose handlers are in `paths`, with their guards and the operations they reach."""
        from domains.security.surface.listing import describe
        from domains.security.surface.survey import surface_of

        scan = workspace.prepare(paths)
        settings = cast(SecuritySettings, scan.project.configuration.of("security"))
        listing = describe(surface_of(scan.target, settings), scan.scope).model_dump(mode="json")
        shown = listing["routes"][: max(limit, 0)]
        return listing | {"routes": shown, "not_shown": len(listing["routes"]) - len(shown)}

    return [surface]


@hookimpl
def exhibits(target: Target, scope: Scope, settings: SecuritySettings) -> Sequence[Exhibit]:
    from domains.security.surface.exhibit import exhibit_surface

    return [exhibit_surface(target, scope, settings)]
