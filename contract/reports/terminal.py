"""The report for a person: the worst first, then what was and was not examined, then the verdict."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from contract.configuration import Source
from contract.finding import Finding
from contract.outcome import SkipKind
from contract.reports.blind_spots import blind_spot_lines
from contract.reports.changes import change_rows, suppression_rows
from contract.reports.findings import FindingWriter, severity_label
from contract.reports.page import Page, Style
from contract.scan.manifest import DetectorState, Gap, Manifest
from contract.scan.run import ScanResult
from contract.wording import count, shorten

HIGHEST_FOLDED_SEVERITY = 2
BLOCKING_IN_FULL = 10
OTHERS_IN_FULL = 3
MAX_LISTED = 5
LABEL_WIDTH = 15

_VERDICT_STYLES = {"passed": Style.GOOD, "blocked": Style.BAD, "incomplete": Style.WARNING}
_SKIP_LABELS = {
    SkipKind.LEFT_OUT: "Not followed",
    SkipKind.PARTLY_PARSED: "Partly parsed",
    SkipKind.BOUND_HIT: "Cut short",
    SkipKind.NOT_CHECKED: "Not checked",
}


def write_report(page: Page, result: ScanResult, *, everything: bool = False) -> Page:
    report, writer = result.report, FindingWriter(page, result)
    folded = []
    for group in _groups(report.findings):
        first = group[0]
        if everything:
            writer.group(group, len(group))
        elif first.blocking or (first.severity > HIGHEST_FOLDED_SEVERITY and not first.excuse):
            writer.group(group, BLOCKING_IN_FULL if first.blocking else OTHERS_IN_FULL)
        else:
            folded.append(group)
    if folded:
        _write_folded(writer, folded)
    if report.findings:
        page.line(("-" * page.width, Style.FAINT))
    limit = None if everything else MAX_LISTED
    if everything:
        _write_suppressed(writer, report.suppressed)
    _write_rows(page, change_rows(report.manifest, limit))
    _write_rows(page, suppression_rows(report, limit))
    _write_rows(page, _coverage_rows(report.manifest, limit))
    _write_gaps(page, report.manifest.coverage.gaps, result.project.configuration.source, limit)
    page.gap()
    status = report.verdict.status
    page.paragraph(
        (f"{status.upper():<{LABEL_WIDTH}}", _VERDICT_STYLES[status]), report.verdict.summary, Style.STRONG
    )
    return page


def _groups(findings: Sequence[Finding]) -> list[list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.rule, finding.blocking, finding.excuse and finding.excuse.kind].append(finding)
    return list(groups.values())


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


def _coverage_rows(manifest: Manifest, limit: int | None) -> Iterator[tuple[str, str]]:
    coverage = manifest.coverage
    readers = ", ".join(detector.name for detector in manifest.detectors if detector.examined)
    yield "Examined", f"{_files(coverage.examined)}, by {readers}" if coverage.examined else "no code"
    if coverage.unread:
        yield "Not examined", f"{_files(coverage.unread)} that no detector read"
    if coverage.left_out:
        yield "Not examined", f"{_files(coverage.left_out)} left out; --include brings them in"
    if coverage.excluded:
        yield "Not examined", f"{count(coverage.excluded, 'file')} that the configuration excludes"
    for detector in manifest.detectors:
        if detector.state == DetectorState.SKIPPED:
            yield "Not run", f"{detector.name} ({detector.reason})"
    if silent := [f"{rule.id} ({rule.status})" for rule in manifest.rules if rule.status != "enabled"]:
        yield "Rules off", ", ".join(shorten(silent, limit))
    for kind, label in _SKIP_LABELS.items():
        skips = [f"{skip.path}: {skip.reason}" for skip in coverage.skips if skip.kind == kind]
        yield from ((label, text) for text in shorten(skips, limit))
    for detector in manifest.detectors:
        yield from (("Note", text) for text in shorten(list(detector.notes), limit))
    waived = [f"{gap.reason} (waived: {gap.waiver})" for gap in coverage.gaps if gap.waiver]
    yield from (("Waived", text) for text in shorten(waived, limit))
    yield from (
        ("Blind spots", text) for text in blind_spot_lines(manifest.blind_spots, everything=not limit)
    )
    for domain, score in manifest.scores.items():
        force = "blocks" if score.enforced else "is advisory"
        scored = f"the change's {domain}" if manifest.change else domain
        yield "Score", f"{score.value:g} of 100 for {scored}; the minimum of {score.minimum:g} {force}"


def _files(counts: Mapping[str, int]) -> str:
    """As in "12 python files", or "15 files (12 python, 3 template)"."""
    if len(counts) == 1:
        [(kind, number)] = counts.items()
        return count(number, f"{kind} file")
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in counts.items())
    return f"{count(sum(counts.values()), 'file')} ({kinds})"


def _write_gaps(page: Page, gaps: Sequence[Gap], source: Source, limit: int | None) -> None:
    alike = defaultdict(list)
    for gap in gaps:
        if not gap.waiver:
            alike[gap.kind, gap.remedy].append(gap)
    indent = " " * LABEL_WIDTH
    for (kind, remedy), group in alike.items():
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
