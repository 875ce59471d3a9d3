"""The report for a person: the worst first, then what was and was not examined, then the verdict."""

import json
from collections.abc import Iterator, Sequence

from contract.configuration import Source
from contract.finding import Finding
from contract.reports.account import MAX_LISTED, account_rows, open_gaps
from contract.reports.findings import FindingWriter, severity_label
from contract.reports.grouping import group_findings, shown_in_full
from contract.reports.page import Page, Style
from contract.scan.manifest import Gap
from contract.scan.run import ScanResult
from contract.wording import count, shorten

LABEL_WIDTH = 15

_VERDICT_STYLES = {"passed": Style.GOOD, "blocked": Style.BAD, "incomplete": Style.WARNING}


def write_report(page: Page, result: ScanResult, *, everything: bool = False) -> Page:
    report, writer = result.report, FindingWriter(page, result)
    folded = []
    for group in group_findings(report.findings):
        if in_full := len(group) if everything else shown_in_full(group):
            writer.group(group, in_full)
        else:
            folded.append(group)
    if folded:
        _write_folded(writer, folded)
    if report.findings:
        page.line(("-" * page.width, Style.FAINT))
    limit = None if everything else MAX_LISTED
    if everything:
        _write_suppressed(writer, report.suppressed)
    _write_rows(page, account_rows(report, limit))
    _write_gaps(page, open_gaps(report.manifest), result.project.configuration.source, limit)
    page.gap()
    status = report.verdict.status
    page.paragraph(
        (f"{status.upper():<{LABEL_WIDTH}}", _VERDICT_STYLES[status]), report.verdict.summary, Style.STRONG
    )
    return page


def _write_folded(writer: FindingWriter, groups: Sequence[Sequence[Finding]]) -> None:
    page = writer.page
    page.line(("-" * page.width, Style.FAINT))
    page.line(
        (count(sum(map(len, groups)), "lesser finding"), Style.STRONG), ("  --all shows each", Style.FAINT)
    )
    page.gap()
    titles = [first.title + (f" ({first.excuse.kind})" if first.excuse else "") for first, *_ in groups]
    for title, (first, *others) in zip(titles, groups, strict=True):
        label, style = severity_label(first.severity)
        page.line(
            f"  {len(others) + 1:>3}  ",
            (f"{label:<8}", style),
            f" {title:<{max(map(len, titles))}}  ",
            (writer.where(first.place), Style.PLACE),
            (", ..." if others else "", Style.FAINT),
        )
    page.gap()


def _write_suppressed(writer: FindingWriter, findings: Sequence[Finding]) -> None:
    for finding in findings:
        assert finding.excuse
        what = f"{writer.where(finding.place)} {finding.rule} {finding.id}"
        label = (f"{finding.excuse.kind.capitalize():<{LABEL_WIDTH}}", Style.FAINT)
        writer.page.paragraph(label, f"{what}: {finding.excuse.reason}")


def _write_rows(page: Page, rows: Iterator[tuple[str, str]]) -> None:
    previous = None
    for label, text in rows:
        page.paragraph((f"{'' if label == previous else label:<{LABEL_WIDTH}}", Style.STRONG), text)
        previous = label


def _write_gaps(page: Page, groups: Sequence[Sequence[Gap]], source: Source, limit: int | None) -> None:
    indent = " " * LABEL_WIDTH
    for group in groups:
        kind, remedy = group[0].kind, group[0].remedy
        page.gap()
        for index, reason in enumerate(shorten([gap.reason for gap in group], limit)):
            page.paragraph((indent if index else f"{'Gap':<{LABEL_WIDTH}}", Style.WARNING), reason)
        page.paragraph(indent, remedy)
        if not kind.can_be_waived:
            continue
        page.paragraph(indent, f"To accept the gap, add this to {source.path.name}:")
        page.line(indent, (f"  [[{'.'.join(map(str, (*source.table, 'waivers')))}]]", Style.FAINT))
        for key, value in (("gap", kind), ("subject", group[0].subject), ("reason", "why it is acceptable")):
            if value != "*":
                page.line(indent, (f"  {key} = {json.dumps(value, ensure_ascii=False)}", Style.FAINT))
