"""The report as SARIF 2.1.0, within what GitHub code scanning accepts."""

from typing import Any
from urllib.parse import quote

from contract.finding import Finding, Place
from contract.reports.blind_spots import blind_spot_lines
from contract.reports.changes import change_rows, suppression_rows
from contract.rules import Rule, Status
from contract.scan.run import Report, ScanResult

Json = dict[str, Any]

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
MAX_DESCRIPTION = 1024
MAX_TAGS = 10

# By severity. The figures fall in the bands that GitHub calls low, medium, high and critical.
LEVELS = ("note", "note", "note", "warning", "error", "error")
SECURITY_SEVERITIES = ("0.0", "1.0", "3.0", "5.5", "8.0", "9.5")


def to_sarif(result: ScanResult) -> Json:
    report, project = result.report, result.project
    rules = [project.rules[rule.id] for rule in report.manifest.rules if rule.status == Status.ENABLED]
    indexes = {rule.id: index for index, rule in enumerate(rules)}
    coverage = report.manifest.coverage
    run = {
        "tool": {
            "driver": {
                "name": "audit-gate",
                "semanticVersion": report.manifest.tool_version,
                "rules": [_rule(rule, project.severity(rule)) for rule in rules],
            }
        },
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": all(gap.waiver for gap in coverage.gaps),
                "exitCode": int(report.verdict.exit_code),
                "exitCodeDescription": report.verdict.summary,
                "toolExecutionNotifications": _notifications(report),
            }
        ],
        # GitHub ignores SARIF's suppressions, so suppressed findings are left out instead.
        "results": [_result(finding, indexes[finding.rule], result.prefix) for finding in report.findings],
    }
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(rule: Rule, severity: int) -> Json:
    properties: Json = {"tags": list(dict.fromkeys(rule.report_tags))[:MAX_TAGS]}
    if "security" in rule.report_tags:
        properties["security-severity"] = SECURITY_SEVERITIES[severity]
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.title[:MAX_DESCRIPTION]},
        "fullDescription": {"text": rule.why[:MAX_DESCRIPTION]},
        "help": {"text": f"{rule.why}\n\nFix: {rule.fix}"},
        "defaultConfiguration": {"level": LEVELS[severity]},
        "properties": properties,
    }


def _result(finding: Finding, rule_index: int, prefix: str) -> Json:
    location = _location(finding.place, prefix)
    if finding.symbol:
        location["logicalLocations"] = [{"fullyQualifiedName": finding.symbol}]
    result = {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": "error" if finding.blocking else LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [location],
        "partialFingerprints": {"findingId/v1": finding.id},
        "properties": finding.model_dump(
            mode="json",
            include={"class_", "severity", "confidence", "reachability", "band", "blocking", "review"},
        ),
    }
    if finding.trace:
        steps = [
            {"location": _location(step.place, prefix) | {"message": _message(step.note)}}
            for step in finding.trace
        ]
        result["codeFlows"] = [{"threadFlows": [{"locations": steps}]}]
    return result


def _location(place: Place, prefix: str) -> Json:
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    uri = quote(prefix + place.path, errors="surrogateescape")
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _notifications(report: Report) -> list[Json]:
    manifest = report.manifest
    coverage = manifest.coverage
    gaps = [
        ("warning", f"{gap.reason} (waived: {gap.waiver})") if gap.waiver else ("error", gap.reason)
        for gap in coverage.gaps
    ]
    skips = [("note", f"{skip.path}: {skip.reason}") for skip in coverage.skips if not skip.kind.is_gap]
    unread = [
        ("warning", f"{language} files not read: {files}") for language, files in coverage.unread.items()
    ]
    blind = [("note", f"Blind spots: {text}") for text in blind_spot_lines(manifest.blind_spots)]
    rows = (*change_rows(manifest, None), *suppression_rows(report, None))
    change = [("note", f"{label}: {text}") for label, text in rows]
    notices = (*gaps, *unread, *skips, *blind, *change)
    return [{"level": level, "message": _message(text)} for level, text in notices]


def _message(text: str) -> Json:
    # SARIF reads [text](address) as a link, which scanned code must not be able to plant.
    return {"text": text.replace("](", "] (")}
