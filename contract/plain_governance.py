"""The least that a domain needs to govern its findings: a severity for each class, and no score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from contract.datafiles import DataModel, load_toml
from contract.finding import Excuse, Finding, Severity
from contract.governance import Score
from contract.installation import INSTALLATION
from contract.rules import Rule


class _SeverityFile(DataModel):
    version: Literal[1]
    default: Severity
    classes: dict[str, Severity]


@dataclass(frozen=True)
class PlainGovernance:
    rules: Sequence[Rule]
    severities: Mapping[str, int]
    """By class."""
    default_severity: int
    blocks_from: int
    report_only: str = ""
    """Why no finding may block, if that is so."""
    ledger: None = None

    @classmethod
    def by_taxonomy(
        cls, domain: str, rules: Sequence[Rule], *, blocks_from: int = 5, report_only: str = ""
    ) -> Self:
        """With the severities in an installed domain's `taxonomy/<domain>/severity.toml`."""
        policy = load_toml(INSTALLATION / "taxonomy" / domain / "severity.toml", _SeverityFile)
        return cls(rules, policy.classes, policy.default, blocks_from, report_only)

    def severity(self, rule: str) -> int:
        class_ = next(known.class_ for known in self.rules if known.id == rule)
        return self.severities.get(class_, self.default_severity)

    def excuse(self, finding: Finding) -> Excuse | None:
        return Excuse("report-only", self.report_only) if self.report_only else None

    def blocks(self, finding: Finding) -> bool:
        return finding.severity >= self.blocks_from

    def score(self, findings: Sequence[Finding], minimum: float | None) -> Score | None:
        return None
