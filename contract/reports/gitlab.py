"""The report in the form that GitLab takes as a job's SAST artifact."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from contract.finding import Finding
from contract.reports.account import MAX_LISTED, account_rows, gap_rows
from contract.reports.inert import prose
from contract.reports.markdown import describe_occurrence
from contract.scan.run import ScanResult

Json = dict[str, Any]

SCHEMA_VERSION = "15.0.6"
MAX_NAME = 255
MAX_SOLUTION = 7000
SEVERITIES = ("Info", "Low", "Low", "Medium", "High", "Critical")

_CATALOGUE_ENTRY = re.compile(r"([A-Z]+)-(\d+)")


def to_gitlab(result: ScanResult) -> Json:
    report = result.report
    gaps = list(gap_rows(report.manifest, None))
    rows = {"warn": gaps, "info": [("Verdict", report.verdict.summary), *account_rows(report, MAX_LISTED)]}
    tool = {
        "id": "audit-gate",
        "name": "audit-gate",
        "version": report.manifest.tool_version,
        "vendor": {"name": "audit-platform"},
    }
    # The schema demands both times. A scan records none, so they are those of the writing.
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S")
    return {
        "version": SCHEMA_VERSION,
        "scan": {
            "type": "sast",
            "analyzer": tool,
            "scanner": tool,
            "start_time": now,
            "end_time": now,
            "status": "failure" if gaps else "success",
            "messages": [
                {"level": level, "value": f"{label}: {text}"} for level in rows for label, text in rows[level]
            ],
        },
        "vulnerabilities": [_vulnerability(finding, result.prefix) for finding in report.findings],
    }


def _vulnerability(finding: Finding, prefix: str) -> Json:
    place = finding.place
    location = {"file": prefix + place.path, "start_line": place.line, "end_line": place.end_line}
    paragraphs = (
        f"**Found:** {prose(finding.message)}",
        *describe_occurrence(finding),
        f"**Why:** {prose(finding.why)}",
    )
    return {
        "id": finding.id,
        "name": finding.title[:MAX_NAME],
        "description": "\n\n".join(paragraphs),
        "solution": f"**Fix:** {prose(finding.fix)}"[:MAX_SOLUTION],
        "severity": SEVERITIES[finding.severity],
        "identifiers": list(_identifiers(finding)),
        "location": location | ({"method": finding.symbol} if finding.symbol else {}),
    }


def _identifiers(finding: Finding) -> Iterator[Json]:
    """GitLab merges findings that share their lines and first identifier, so that one has the subject."""
    name = f"{finding.rule} {finding.subject}".strip()[:MAX_NAME]
    yield {"type": "audit_gate_rule", "name": name, "value": name}
    if entry := _CATALOGUE_ENTRY.fullmatch(finding.weakness):
        yield {"type": entry[1].lower(), "name": entry[0], "value": entry[2]}
