"""The one place that turns what a scan found, and missed, into an exit code."""

from collections.abc import Mapping, Sequence
from typing import Literal

from contract.configuration import GapKind
from contract.datafiles import DataModel
from contract.errors import ExitCode
from contract.finding import Finding
from contract.governance import Score
from contract.scan.manifest import ChangeRecord, Gap
from contract.wording import count


class Verdict(DataModel):
    status: Literal["passed", "blocked", "incomplete"]
    exit_code: ExitCode
    summary: str


def decide(
    findings: Sequence[Finding],
    gaps: Sequence[Gap],
    scores: Mapping[str, Score],
    suppressed: int,
    change: ChangeRecord | None,
) -> Verdict:
    blocking = sum(finding.blocking for finding in findings)
    low_scores = [
        f"the {domain} score of {score.value:g} is under the minimum of {score.minimum:g}"
        for domain, score in scores.items()
        if score.blocks
    ]
    open_gaps = sum(gap.waiver is None for gap in gaps)
    noun = "new finding" if change else "finding"
    parts = [f"{count(len(findings), noun)}, {blocking or 'none'} blocking" if findings else f"no {noun}s"]
    if any(gap.kind == GapKind.NO_BASE for gap in gaps):
        parts = ["nothing was scanned"]
    if suppressed:
        parts.append(f"{suppressed:,} suppressed")
    if change and change.fixed:
        parts.append(f"{change.fixed:,} fixed")
    parts += low_scores
    if open_gaps:
        parts.append(f"{count(open_gaps, 'gap')} in what was examined")
    if waived := len(gaps) - open_gaps:
        parts.append(f"{count(waived, 'gap')} waived")
    summary = "; ".join(parts)
    if blocking or low_scores:
        return Verdict(status="blocked", exit_code=ExitCode.BLOCKED, summary=summary)
    if open_gaps:
        return Verdict(status="incomplete", exit_code=ExitCode.INCOMPLETE, summary=summary)
    return Verdict(status="passed", exit_code=ExitCode.PASSED, summary=summary)
