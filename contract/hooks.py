"""The hooks through which the gate calls detectors and domains.

A hook's implementation names only the arguments that it needs.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import msgspec
import pluggy
from pydantic import BaseModel

from contract.configuration import Configuration
from contract.exhibits import Exhibit
from contract.finding import Band
from contract.governance import Governance, Score
from contract.outcome import Outcome
from contract.rules import Rule
from contract.selection.scope import Scope
from contract.target import Target

if TYPE_CHECKING:
    from contract.agents.events import Event
    from contract.agents.tools import Workspace
    from contract.ladder.brief import Brief
    from contract.ladder.focus import Focus
    from contract.project import Project
    from contract.scan.run import ScanResult
    from contract.setup.plan import Step

PROJECT = "audit"
OPTIONAL_HOOKS = (
    "brief",
    "outside_inputs",
    "on_request",
    "observe",
    "setup_steps",
    "agent_tools",
    "exhibits",
)

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)


class Claims(msgspec.Struct, frozen=True):
    """What a detector says it can do."""

    band: Band
    classes: tuple[str, ...] = ()
    """Classes of the domain's taxonomy. Those of the detector's rules are claimed without saying."""
    languages: tuple[str, ...] = ()
    """Languages whose code it understands. A search of plain text claims none."""
    only_if_touched: bool = False
    """In the scan of a change, whether it runs only if it applies to the changed files alone."""
    works_aside: bool = False
    """Whether its check goes to a process of its own, and so is best started first."""
    preparation: str = ""
    """The arguments with which a CI job calls `audit-gate` before it scans, such as to fetch data."""


class Formats(msgspec.Struct, frozen=True):
    """The models of a domain's own data."""

    settings: type[BaseModel]
    rule: type[Rule] = Rule
    score: type[Score] | None = None


class DetectorHooks:
    """Implemented by `domains/<domain>/detectors/<name>/detector.py`."""

    @_hookspec(firstresult=True)
    def claims(self) -> Claims:
        """The detector's band, classes and languages."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def applies_to(self, target: Target, settings: BaseModel) -> bool:
        """Whether the target holds anything for this detector. Called in every scan, so keep it cheap."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def check(
        self, target: Target, rules: Sequence[Rule], settings: BaseModel
    ) -> Outcome | Callable[[], Outcome]:
        """Run the enabled and shadow `rules`. Work that is set aside returns what waits for its outcome.

        The outcome is cached, so it may depend only on the arguments, on files that `settings` names, and
        on what `outside_inputs` stands for.
        """
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def brief(self, target: Target, settings: BaseModel, focus: "Focus") -> "Brief":
        """In place of `check`: what to ask a model about the code in the `focus`. Called only under --llm."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def outside_inputs(self, target: Target, settings: BaseModel) -> Sequence[str]:
        """Whatever else the outcome depends on, such as a database's identity or today's date."""
        raise NotImplementedError


class DomainHooks:
    """Implemented by `domains/<domain>/plugin.py`."""

    @_hookspec(firstresult=True)
    def formats(self) -> Formats:
        """The models of the domain's configuration table, rules and score."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def on_request(self) -> bool:
        """Whether the domain rests, with its detectors and rules unloaded, unless the caller asks for it."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def govern(
        self, domain: str, configuration: Configuration, rules: Sequence[Rule], detectors: Sequence[str]
    ) -> Governance:
        """Apply a project's configuration to the shipped `rules`. Runs before any file is read."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def observe(
        self, event: "Event", project: "Project", settings: BaseModel, scans: "Sequence[ScanResult]"
    ) -> Sequence[str]:
        """Hear each event that a coding agent sends to `audit-gate hook`, and the scans that it led to.

        Returns remarks for the user. A domain can block an agent only through a finding.
        """
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def setup_steps(self) -> "Sequence[Step]":
        """What `audit-gate init` can set up for this domain."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def agent_tools(self, workspace: "Workspace") -> Sequence[Callable[..., object]]:
        """Read-only functions for `audit-gate mcp` to serve, under their names and docstrings."""
        raise NotImplementedError

    @_hookspec(firstresult=True)
    def exhibits(self, target: Target, scope: Scope, settings: BaseModel) -> Sequence[Exhibit]:
        """Tables about the files in `scope`, for the HTML report. They are masked and cached."""
        raise NotImplementedError
