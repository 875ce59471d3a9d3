"""`audit-gate baseline`: record what a project has now, so that only what comes later is reported."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from contract.commands import scan_with_progress
from contract.console import emit, to_json
from contract.errors import ExitCode
from contract.reports.formats import ListingFormat
from contract.reports.page import printable
from contract.saving import save_edited
from contract.scan.options import Options
from contract.scan.pairing import Mark, pair
from contract.scan.run import ScanResult
from contract.suppressions.baseline import BASELINE, load_baseline, render_baseline
from contract.suppressions.checked import Checked
from contract.wording import count


@dataclass(frozen=True)
class Update:
    marks: Sequence[Mark]
    added: int
    removed: int
    gaps: Sequence[str]


def write_baseline(path: Path, options: Options, form: ListingFormat, *, prune: bool) -> ExitCode:
    result = scan_with_progress([path], replace(options, use_baseline=False))
    update = plan_baseline(result, prune=prune)
    save_edited(result.project.root / BASELINE, render_baseline(update.marks))
    if form == ListingFormat.JSON:
        figures = {"added": update.added, "removed": update.removed, "gaps": update.gaps}
        emit(to_json({"file": BASELINE, "entries": len(update.marks), **figures}))
    else:
        changes = f"{update.added:,} added, {update.removed:,} removed"
        emit(f"{BASELINE} holds {count(len(update.marks), 'finding')}: {changes}. Commit it.\n")
        emit("".join(f"Incomplete: {printable(gap)}\n" for gap in update.gaps))
    return ExitCode.INCOMPLETE if update.gaps else ExitCode.PASSED


def plan_baseline(result: ScanResult, *, prune: bool) -> Update:
    """From a scan without the baseline. An entry that the scan could not check is kept as it is."""
    scan, report = result.scan, result.report
    old = load_baseline(scan.project.root, through_conflicts=True)
    paired = pair(old, report.findings, scan.target)
    marks = [
        Mark.of(finding)
        for finding in report.findings
        if not prune or (finding.id in paired and not old[paired[finding.id]].is_outgrown_by(finding))
    ]
    added = sum(mark.id not in paired for mark in marks)
    was_checked, taken = Checked(scan, result.runs), set(paired.values())
    marks += [
        mark
        for index, mark in enumerate(old)
        if index not in taken
        and scan.project.knows_rule(mark.rule)
        and not (mark.path in scan.scope and was_checked(mark.rule, mark.path))
    ]
    gaps = [gap.reason_and_remedy for gap in report.manifest.coverage.open_gaps]
    return Update(marks, added, len(old) + added - len(marks), gaps)
