"""The project's score: 100 for no findings, falling with their severity and reach."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import ConfigDict, Field

from contract.datafiles import DataModel
from contract.finding import SEVERITY_NAMES, Finding, Reachability, Severity
from contract.governance import Score
from domains.security.settings import ScoreSettings


class Category(DataModel):
    findings: int
    penalty: float


class Gate(DataModel):
    """The two conditions of the security gate."""

    reachable_critical: int = Field(description="Findings of severity 5 that are reachable. Any one fails.")
    below_minimum: bool = Field(description="Fails only if the minimum is enforced.")
    passed: bool


class SecurityScore(Score):
    """A project's security score, and the figures behind it."""

    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    penalty: float
    max_severity: Severity | None = Field(description="Of the scored findings; null if there are none.")
    by_category: dict[str, Category] = Field(description="By the findings' class.")
    out_of_scope: int = Field(description="Findings that are only reported, and not scored.")
    unmapped_cwes: tuple[int, ...] = Field(description="Of rules in shadow that the policy does not rate.")
    gate: Gate


def is_reachable_critical(finding: Finding) -> bool:
    return finding.severity == 5 and finding.reachability == Reachability.REACHABLE and not finding.excuse


def compute_score(
    findings: Sequence[Finding], settings: ScoreSettings, unmapped_cwes: Sequence[int]
) -> SecurityScore:
    scored = [finding for finding in findings if finding.is_false_positive or not finding.excuse]
    penalties = defaultdict(list)
    for finding in scored:
        penalties[finding.class_].append(_penalty(finding, settings))
    penalty = math.fsum(share for shares in penalties.values() for share in shares)
    value = round(100 * math.exp(-penalty / settings.scale), 1)
    critical = sum(map(is_reachable_critical, scored))
    below_minimum = value < settings.minimum
    return SecurityScore(
        value=value,
        minimum=settings.minimum,
        enforced=settings.blocking,
        penalty=round(penalty, 2),
        max_severity=max((finding.severity for finding in scored), default=None),
        by_category={
            name: Category(findings=len(shares), penalty=round(math.fsum(shares), 2))
            for name, shares in sorted(penalties.items())
        },
        out_of_scope=len(findings) - len(scored),
        unmapped_cwes=tuple(unmapped_cwes),
        gate=Gate(
            reachable_critical=critical,
            below_minimum=below_minimum,
            passed=not critical and not (below_minimum and settings.blocking),
        ),
    )


def _penalty(finding: Finding, settings: ScoreSettings) -> float:
    weight: float = getattr(settings.weights, SEVERITY_NAMES[finding.severity])
    reach = {
        Reachability.REACHABLE: settings.reach.reachable,
        Reachability.INFERRED: settings.reach.inferred,
        Reachability.UNKNOWN: settings.reach.unknown,
    }[finding.reachability]
    return weight * (min(reach, settings.reach.false_positive) if finding.is_false_positive else reach)
