"""The report for a coding agent: short enough to act on. It quotes no lines of source."""

from collections.abc import Iterator, Sequence

from contract.finding import SEVERITY_NAMES, Finding
from contract.reports.changes import describe
from contract.reports.page import printable
from contract.scan.run import Report, ScanResult
from contract.wording import count

MOST_FINDINGS = 5
MOST_STEPS = 4
MOST_CAVEATS = 5
MOST_CHARACTERS = 400


def write_findings(result: ScanResult, findings: Sequence[Finding], limit: int = MOST_FINDINGS) -> str:
    explained: set[str] = set()
    blocks = []
    for finding in findings[:limit]:
        lines = list(_lines(finding))
        if finding.rule not in explained:
            explained.add(finding.rule)
            lines.append(f"  Fix: {' '.join(finding.fix.split())}")
        blocks.append("\n".join(map(_clipped, lines)))
    if rest := findings[limit:]:
        change = result.report.manifest.change
        since = f" --since {change.base[:12]}" if change and change.base else ""
        blocks.append(f"And {count(len(rest), 'more finding')}: audit-gate scan{since} --all")
    return "\n\n".join(blocks)


def caveats(report: Report) -> Iterator[str]:
    """What was not examined, and the suppressions that a change adds or breaks."""
    manifest = report.manifest
    gaps = [f"Incomplete: {gap.reason_and_remedy}" for gap in manifest.coverage.open_gaps]
    notices = [
        f"{'New' if notice.added else notice.state.capitalize()} suppression: {describe(notice)}"
        for notice in manifest.suppressions
        if notice.added or notice.state == "lapsed"
    ]
    unread = [f"No detector read {path}." for path in manifest.change.unread] if manifest.change else []
    for group in (gaps, notices, unread):
        yield from map(_clipped, group[:MOST_CAVEATS])
        if len(group) > MOST_CAVEATS:
            yield f"And {len(group) - MOST_CAVEATS:,} more of the kind, which audit-gate scan --all lists."
    if manifest.change and manifest.change.edits_policy:
        yield "The change edits the policy, and was judged by the policy from before it."


def _lines(finding: Finding) -> Iterator[str]:
    facts = [SEVERITY_NAMES[finding.severity], "blocks" if finding.blocking else "does not block"]
    if finding.change == "worse":
        facts.append("exposed by the change")
    yield f"{finding.place.path}:{finding.place.line} {finding.rule} ({', '.join(facts)}), id {finding.id}"
    yield f"  {finding.message}"
    steps = list(dict.fromkeys(f"{step.place.path}:{step.place.line}" for step in finding.trace))
    if len(steps) > MOST_STEPS:
        steps[MOST_STEPS // 2 : -MOST_STEPS // 2] = ["..."]
    if len(steps) > 1:
        yield f"  Path: {' > '.join(steps)}"


def _clipped(line: str) -> str:
    line = printable(line)
    return line if len(line) <= MOST_CHARACTERS else f"{line[:MOST_CHARACTERS]}..."
