"""What a domain decides about its findings: which rules run, how bad a flaw is, and what blocks."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import ConfigDict, Field

from contract.datafiles import DataModel
from contract.finding import Excuse, Finding
from contract.rules import Rule
from contract.suppressions.decisions import LedgerFile


class Score(DataModel):
    """A domain's score. The domain adds the figures behind it."""

    model_config = ConfigDict(extra="allow")

    value: float = Field(ge=0, le=100)
    minimum: float = Field(ge=0, le=100)
    enforced: bool = Field(description="Whether a value under the minimum blocks, or only advises.")

    @property
    def blocks(self) -> bool:
        return self.enforced and self.value < self.minimum


class Governance(Protocol):
    """A domain's policy, as one project has configured it."""

    @property
    def rules(self) -> Sequence[Rule]:
        """Every rule of the domain, with the status and floors that are in force."""

    @property
    def ledger(self) -> LedgerFile | None:
        """Where the domain keeps its confirmed false positives, if not in the triage file."""

    def severity(self, rule: str) -> int:
        """From 0 to 5, for the rule with this id."""

    def excuse(self, finding: Finding) -> Excuse | None:
        """Why the policy never lets the finding block, if that is so."""

    def blocks(self, finding: Finding) -> bool:
        """Whether a finding without an excuse fails the gate, whatever `--fail-on` says."""

    def score(self, findings: Sequence[Finding], minimum: float | None) -> Score | None:
        """Score the reported findings and false positives. A `minimum` from the command line is enforced."""
