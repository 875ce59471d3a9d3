"""Tell which findings and gaps are a change's doing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from contract.configuration import GapKind
from contract.errors import UnreadableFileError
from contract.finding import Finding
from contract.scan.context import Comparison, Scan
from contract.scan.manifest import Gap
from contract.scan.pairing import Mark, pair
from contract.selection.scope import is_under
from contract.selection.snapshots import LOST
from contract.target import Target

_RESTORE = (
    "Fetch it: git fetch --refetch --no-filter. If that brings nothing, git fsck tells what is damaged."
)


@dataclass(frozen=True)
class Lineage:
    earlier: dict[str, Finding] = field(default_factory=dict)
    """What each finding was in the base, by its id now."""
    gone: list[Finding] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """The ids of secrets that have taken another's place. An id says nothing of a secret's value."""
    gaps: list[Gap] = field(default_factory=list)
    """Those of the base."""


def trace_lineage(
    scan: Scan, base: Scan, findings: Sequence[Finding], before: Sequence[Finding], gaps: Sequence[Gap]
) -> Lineage:
    before = sorted(before, key=lambda finding: finding.place)
    paired = pair([Mark.of(finding) for finding in before], findings, scan.target)
    replaced = [
        finding.id
        for finding in findings
        if finding.id in paired
        and scan.project.rules[finding.rule].masks
        and not _is_same_secret(base.target, before[paired[finding.id]], scan.target, finding)
    ]
    for secret in replaced:
        del paired[secret]
    taken = set(paired.values())
    gone = [finding for index, finding in enumerate(before) if index not in taken]
    return Lineage({later: before[index] for later, index in paired.items()}, gone, replaced, list(gaps))


def introduced(
    findings: Sequence[Finding], lineage: Lineage, comparison: Comparison, target: Target
) -> Iterator[Finding]:
    """Those that are new or worse, marked as such."""
    inherited = pair(comparison.inherited, findings, target)
    for finding in findings:
        if finding.id in inherited and not comparison.inherited[inherited[finding.id]].is_outgrown_by(
            finding
        ):
            continue
        earlier = lineage.earlier.get(finding.id)
        if earlier is None:
            yield finding.model_copy(update={"change": "new"})
        elif _is_worse(finding, earlier):
            yield finding.model_copy(update={"change": "worse"})


def weigh_gaps(scan: Scan, comparison: Comparison, gaps: Iterable[Gap], lineage: Lineage) -> Iterator[Gap]:
    """A gap that the base had too is listed, but holds up only a change that falls into it."""
    yield from comparison.gaps
    gaps = list(gaps)
    lost = {gap.subject: gap for gap in (*lineage.gaps, *gaps) if LOST in gap.reason}
    yield from (gap.model_copy(update={"remedy": _RESTORE}) for gap in lost.values())
    changed = [scan.target.files[p] for p in comparison.changed if p in scan.target.files and p in scan.scope]
    inherited = {(gap.kind, gap.subject) for gap in lineage.gaps}
    is_touched: dict[GapKind, Callable[[str], bool]] = {
        GapKind.NO_SOURCE: lambda _: any(file.is_code and file.role == "source" for file in changed),
        GapKind.UNREAD_LANGUAGE: lambda language: any(file.language == language for file in changed),
        GapKind.UNREAD_FILE: lambda path: (
            (GapKind.UNREAD_FILE, path) not in inherited or any(is_under(file.path, path) for file in changed)
        ),
    }
    for gap in gaps:
        if gap.subject in lost:
            continue
        if gap.waiver or gap.kind not in is_touched or is_touched[gap.kind](gap.subject):
            yield gap
        elif gap.kind != GapKind.NO_SOURCE:
            yield gap.model_copy(update={"waiver": "the change does not touch it"})


def _is_worse(finding: Finding, earlier: Finding) -> bool:
    return (
        finding.reachability.rank > earlier.reachability.rank
        or finding.severity > earlier.severity
        or finding.blocking > earlier.blocking
        or earlier.is_suppressed > finding.is_suppressed
    )


def _is_same_secret(base: Target, earlier: Finding, target: Target, finding: Finding) -> bool:
    try:
        is_same_file = base.digest(earlier.place.path) == target.digest(finding.place.path)
        return is_same_file or _letters(base, earlier) == _letters(target, finding)
    except UnreadableFileError:
        return False


def _letters(target: Target, finding: Finding) -> str:
    place = finding.place
    lines = target.text(place.path).split("\n")[place.line - 1 : place.end_line] or [""]
    lines[-1] = lines[-1][: place.end_column - 1]
    return "".join(filter(str.isalnum, "".join(lines)[place.column - 1 :]))
