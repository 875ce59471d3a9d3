"""Arrange findings for a reader with little time: by rule, with the lesser ones folded."""

from collections import defaultdict
from collections.abc import Sequence

from contract.finding import Finding

HIGHEST_FOLDED_SEVERITY = 2
BLOCKING_IN_FULL = 10
OTHERS_IN_FULL = 3


def group_findings(findings: Sequence[Finding]) -> list[list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.rule, finding.blocking, finding.excuse and finding.excuse.kind].append(finding)
    return list(groups.values())


def shown_in_full(group: Sequence[Finding]) -> int:
    """How many of a group deserve their source and trace. None of one that is folded."""
    first = group[0]
    if first.blocking:
        return BLOCKING_IN_FULL
    needs_reading = first.is_unconfirmed or not first.excuse
    return OTHERS_IN_FULL if first.severity > HIGHEST_FOLDED_SEVERITY and needs_reading else 0
