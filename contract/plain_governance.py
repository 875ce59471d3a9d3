"""The least that a domain needs to govern its findings: a severity for each class, and no score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from contract.finding import Excuse, Finding
from contract.governance import Score
from contract.rules import Rule


@dataclass(frozen=True)
class PlainGovernance:
    rules: Sequence[Rule]
    severities: Mapping[str, int]
    """By class."""
    default_severity: int
    blocks_from: int
    ledger: None = None

    def severity(self, rule: str) -> int:
        class_ = next(known.class_ for known in self.rules if known.id == rule)
        return self.severities.get(class_, self.default_severity)

    def excuse(self, finding: Finding) -> Excuse | None:
        return None

    def blocks(self, finding: Finding) -> bool:
        return finding.severity >= self.blocks_from

    def score(self, findings: Sequence[Finding], minimum: float | None) -> Score | None:
        return None
