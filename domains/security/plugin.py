"""The security domain's hooks."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, cast

from contract.configuration import Configuration
from contract.exhibits import Exhibit
from contract.governance import Governance
from contract.hooks import Formats, hookimpl
from contract.selection.scope import Scope
from contract.target import Target
from domains.security.governance import govern_project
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
    return govern_project(domain, configuration, rules, detectors)


@hookimpl
def agent_tools(workspace: "Workspace") -> Sequence[Callable[..., object]]:
    # Loaded as the server starts, or each process that follows routes for a call would load it anew.
    import domains.security.surface.surveyor  # noqa: F401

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
