"""A security rule: a rule with a CWE."""

from pydantic import Field

from contract.rules import Rule
from domains.security import bandit
from domains.security.policy import AdvisoryRating


class SecurityRule(Rule):
    cwe: int = Field(gt=0)
    advisory_rating: AdvisoryRating | None = None
    """Confines the rule to advisories that their publisher rated so. The policy sets the severity."""

    @property
    def weakness(self) -> str:
        return f"CWE-{self.cwe}"

    @property
    def report_tags(self) -> tuple[str, ...]:
        return ("security", f"external/cwe/cwe-{self.cwe}", *self.tags)

    @property
    def aliases(self) -> tuple[str, ...]:
        return bandit.TESTS.get(self.cwe, ())
