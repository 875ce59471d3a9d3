"""The report as workflow commands, which GitHub Actions turns into annotations."""

from collections.abc import Iterable

from contract.finding import Finding
from contract.reports.account import MAX_LISTED, account_rows, gap_rows
from contract.reports.page import printable
from contract.reports.remarks import evidence, remarks
from contract.scan.run import ScanResult

LOWEST_WARNING_SEVERITY = 3

_DATA_ESCAPES = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY_ESCAPES = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def to_annotations(result: ScanResult) -> str:
    """GitHub keeps the first ten of each level, so the gaps and the account come before any finding."""
    report = result.report
    account = [f"{label}: {text}" for label, text in account_rows(report, MAX_LISTED)]
    commands = [
        _command("notice", [report.verdict.summary, *account], title=f"audit-gate: {report.verdict.status}")
    ]
    if gaps := [text for _, text in gap_rows(report.manifest, MAX_LISTED)]:
        commands.append(_command("error", gaps, title="audit-gate: not everything was examined"))
    commands += (_annotation(finding, result.prefix) for finding in report.findings)
    return "".join(commands)


def _annotation(finding: Finding, prefix: str) -> str:
    place = finding.place
    level = "warning" if finding.severity >= LOWEST_WARNING_SEVERITY and not finding.excuse else "notice"
    steps = (
        f"{number}. {prefix}{step.place.path}:{step.place.line}: {step.note}"
        for number, step in enumerate(finding.trace, 1)
    )
    # The runner refuses columns on an annotation that spans lines.
    columns = {"col": place.column, "endColumn": place.end_column} if place.line == place.end_line else {}
    return _command(
        "error" if finding.blocking else level,
        [finding.message, *steps, *remarks(finding), f"Fix: {finding.fix}", evidence(finding)],
        title=f"{finding.title} ({finding.rule})",
        file=prefix + place.path,
        line=place.line,
        endLine=place.end_line,
        **columns,
    )


def _command(level: str, lines: Iterable[str], **properties: object) -> str:
    settings = (
        f"{key}={printable(str(value)).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items()
    )
    message = "\n".join(printable(" ".join(line.split())) for line in lines)
    return f"::{level} {','.join(settings)}::{message.translate(_DATA_ESCAPES)}\n"
