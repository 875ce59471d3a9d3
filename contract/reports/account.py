"""What a scan did and did not examine, as labelled rows for every form of report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from contract.ladder.records import LlmRecord
from contract.outcome import SkipKind
from contract.reports.blind_spots import blind_spot_lines
from contract.reports.changes import change_rows, suppression_rows
from contract.scan.manifest import DetectorState, Gap, Manifest
from contract.scan.run import Report
from contract.wording import count, shorten

MAX_LISTED = 5

_SKIP_LABELS = {
    SkipKind.LEFT_OUT: "Not followed",
    SkipKind.PARTLY_PARSED: "Partly parsed",
    SkipKind.BOUND_HIT: "Cut short",
    SkipKind.NOT_CHECKED: "Not checked",
}


def account_rows(report: Report, limit: int | None) -> Iterator[tuple[str, str]]:
    """Everything but the findings, the open gaps and the verdict. A list is shortened to `limit`."""
    manifest = report.manifest
    yield from change_rows(manifest, limit)
    yield from suppression_rows(report, limit)
    yield from coverage_rows(manifest, limit)
    if manifest.llm:
        yield from (("Model", text) for text in _model_lines(manifest.llm))
    yield from (
        ("Blind spots", text) for text in blind_spot_lines(manifest.blind_spots, everything=not limit)
    )
    for domain, score in manifest.scores.items():
        force = "blocks" if score.enforced else "is advisory"
        scored = f"the change's {domain}" if manifest.change else domain
        yield "Score", f"{score.value:g} of 100 for {scored}; the minimum of {score.minimum:g} {force}"


def gap_rows(manifest: Manifest, limit: int | None) -> Iterator[tuple[str, str]]:
    for group in open_gaps(manifest):
        yield from (("Gap", text) for text in shorten([gap.reason for gap in group], limit))
        yield "Remedy", group[0].remedy


def open_gaps(manifest: Manifest) -> list[list[Gap]]:
    """In groups that have one remedy."""
    alike = defaultdict(list)
    for gap in manifest.coverage.gaps:
        if not gap.waiver:
            alike[gap.kind, gap.remedy].append(gap)
    return list(alike.values())


def coverage_rows(manifest: Manifest, limit: int | None) -> Iterator[tuple[str, str]]:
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
    for notes in dict.fromkeys(detector.notes for detector in manifest.detectors):
        yield from (("Note", text) for text in shorten(list(notes), limit))
    waived = [f"{gap.reason} (waived: {gap.waiver})" for gap in coverage.gaps if gap.waiver]
    yield from (("Waived", text) for text in shorten(waived, limit))


def _model_lines(llm: LlmRecord) -> Iterator[str]:
    yield f"{llm.model or 'none'} reviewed {llm.answered:,} of {count(llm.scopes, 'scope')}: {llm.usage}"
    if llm.dropped:
        yield "Its findings dropped: " + ", ".join(f"{number} {why}" for why, number in llm.dropped.items())


def _files(counts: Mapping[str, int]) -> str:
    """As in "12 python files", or "15 files (12 python, 3 template)"."""
    if len(counts) == 1:
        [(kind, number)] = counts.items()
        return count(number, f"{kind} file")
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in counts.items())
    return f"{count(sum(counts.values()), 'file')} ({kinds})"
