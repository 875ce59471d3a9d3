"""A security rule: a rule with a CWE."""

from pydantic import Field

from contract.rules import Rule


class SecurityRule(Rule):
    cwe: int = Field(gt=0)

    @property
    def weakness(self) -> str:
        return f"CWE-{self.cwe}"

    @property
    def report_tags(self) -> tuple[str, ...]:
        return ("security", f"external/cwe/cwe-{self.cwe}", *self.tags)
