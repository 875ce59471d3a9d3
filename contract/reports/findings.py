"""Findings for the terminal: the place, the path to it, and the fix."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from contract.finding import SEVERITY_NAMES, Finding, Place
from contract.reports.excerpts import cells, quote
from contract.reports.page import Page, Span, Style
from contract.reports.remarks import evidence, remarks
from contract.scan.run import ScanResult
from contract.wording import count

MIN_QUOTE_WIDTH = 50
SEVERITY_STYLES = (Style.FAINT, Style.FAINT, Style.NOTE, Style.WARNING, Style.BAD, Style.BAD)


def severity_label(severity: int) -> tuple[str, Style]:
    return SEVERITY_NAMES[severity].upper(), SEVERITY_STYLES[severity]


@dataclass(frozen=True)
class FindingWriter:
    page: Page
    result: ScanResult

    def group(self, findings: Sequence[Finding], in_full: int) -> None:
        """Findings of one rule under one heading, so that its reason and fix are given once."""
        first = findings[0]
        self._heading(first, len(findings))
        for finding in findings[:in_full]:
            self._occurrence(finding)
        self.page.gap()
        for finding in findings[in_full:]:
            subject = f"  {finding.subject} in {finding.symbol}" if finding.subject and finding.symbol else ""
            self.page.line(
                "  also at ",
                (self.where(finding.place), Style.PLACE),
                subject,
                (f"  {finding.id}", Style.FAINT),
            )
        self.page.gap()
        self.page.paragraph(("  Why  ", Style.STRONG), first.why)
        self.page.paragraph(("  Fix  ", Style.GOOD), first.fix)
        self.page.gap()

    def where(self, place: Place) -> str:
        """From the current folder if that is near, so that the terminal can open it."""
        if place.is_address:
            return place.path
        return f"{self._from_here(place.path)}:{place.line}"

    @cached_property
    def _from_here(self) -> Callable[[str], str]:
        root, here = self.result.project.root, Path.cwd()
        is_near = root.is_relative_to(here) or here.is_relative_to(root)
        return cache(lambda path: os.path.relpath(root / path, here) if is_near else path)

    def _heading(self, finding: Finding, places: int) -> None:
        label, style = severity_label(finding.severity)
        facts = [finding.rule, finding.weakness, *([count(places, "place")] if places > 1 else [])]
        self.page.gap()
        self.page.line(("-" * self.page.width, Style.FAINT))
        self.page.line(
            (label, style),
            (f"  {finding.title}", Style.STRONG),
            (f"  {', '.join(dict.fromkeys(facts))}", Style.FAINT),
            ("  BLOCKS", Style.BAD) if finding.blocking else ("  (does not block)", Style.FAINT),
        )

    def _occurrence(self, finding: Finding) -> None:
        self.page.gap()
        symbol = f" in {finding.symbol}" if finding.symbol else ""
        column = "" if finding.place.is_address else f":{finding.place.column}"
        self.page.line("  ", (self.where(finding.place) + column, Style.PLACE), symbol)
        if finding.message != finding.title:
            self.page.paragraph("  ", finding.message)
        self._excerpt(finding.place, SEVERITY_STYLES[finding.severity])
        self._trace(finding)
        for remark in remarks(finding):
            self.page.paragraph("  ", remark)
        self.page.line((f"  {evidence(finding)}", Style.FAINT))

    def _excerpt(self, place: Place, style: Style) -> None:
        digits = len(str(place.end_line)) + 4
        lines = quote(self.result.source, place, self.page.width - digits - 3)
        self.page.gap()
        for line in lines:
            gutter = (f"{line.number:>{digits}} | ", Style.FAINT)
            self.page.line(gutter, line.before, (line.marked, Style.STRONG), line.after)
        empty_gutter: Span = (f"{'':>{digits}} | ", Style.FAINT)
        if len(lines) == 1:
            self.page.line(empty_gutter, " " * cells(lines[0].before), ("^" * cells(lines[0].marked), style))
        elif lines and lines[-1].number < place.end_line:
            self.page.line(empty_gutter, ("...", Style.FAINT))
        self.page.gap()

    def _trace(self, finding: Finding) -> None:
        for number, step in enumerate(finding.trace, 1):
            self.page.paragraph((f"  {number:>3}. ", Style.FAINT), step.note)
            place = f"       {self.where(step.place)}"
            spans: list[Span] = [(place, Style.PLACE)]
            # The dangerous operation itself is quoted above.
            if step.place != finding.place:
                width = max(MIN_QUOTE_WIDTH, self.page.width - len(place) - 2)
                for line in quote(self.result.source, step.place, width, max_lines=1):
                    spans += [(f"  {line.before}", Style.FAINT), line.marked, (line.after, Style.FAINT)]
            self.page.line(*spans)
        self.page.gap()
