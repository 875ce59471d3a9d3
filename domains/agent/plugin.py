"""The agent domain's hooks. Every scan loads them, so each imports what it needs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from contract.governance import Governance
from contract.hooks import Formats, hookimpl
from contract.rules import Rule
from domains.agent.settings import AgentSettings

if TYPE_CHECKING:
    from contract.agents.events import Event
    from contract.project import Project
    from contract.scan.run import ScanResult
    from contract.setup.plan import Step


@hookimpl
def formats() -> Formats:
    return Formats(AgentSettings)


@hookimpl
def on_request() -> bool:
    return True


@hookimpl
def govern(domain: str, rules: Sequence[Rule]) -> Governance:
    from contract.plain_governance import PlainGovernance

    return PlainGovernance.by_taxonomy(domain, rules, report_only="it is inferred from the agent's words")


@hookimpl
def observe(
    event: "Event", project: "Project", settings: AgentSettings, scans: "Sequence[ScanResult]"
) -> Sequence[str]:
    from domains.agent.guard import hear

    return hear(event, project, settings, scans)


@hookimpl
def setup_steps() -> "Sequence[Step]":
    from contract.setup.agents import ask_of_codex
    from contract.setup.plan import Step

    return [
        Step(
            "reason-guard",
            "Check what Codex says of its work",
            lambda plan: ask_of_codex(plan, "agent"),
            lambda plan: (plan.project.root / ".codex").exists(),
        )
    ]
