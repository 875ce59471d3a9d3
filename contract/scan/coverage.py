"""Account for every file, and name each gap that keeps the scan from being complete."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

import msgspec

from contract.configuration import GapKind, Waiver
from contract.ladder.records import LlmRecord
from contract.outcome import Skip, SkipKind
from contract.scan.context import Scan
from contract.scan.detection import Run
from contract.scan.manifest import Coverage, DetectorState, Gap
from contract.selection.scope import is_under
from contract.target import SourceFile
from contract.wording import count

_REMEDIES = {
    SkipKind.UNREADABLE: "Make it readable, or add it to exclude.",
    SkipKind.ABANDONED: "Split or simplify the file, or add it to exclude.",
}


class _Files(msgspec.Struct, frozen=True):
    """The files within the scope. `unread` is part of `source`."""

    examined: Sequence[SourceFile]
    understood: Sequence[SourceFile]
    source: Sequence[SourceFile]
    unread: Sequence[SourceFile]
    left_out: Sequence[SourceFile]
    excluded: int


def measure_coverage(scan: Scan, runs: Sequence[Run], llm: LlmRecord | None) -> Coverage:
    skips = _skips(scan, runs)
    files = _sort_files(scan, runs, skips)
    roles = {file.path: file.role for file in files.left_out}
    skips = [skip for skip in skips if skip.path not in roles]
    gaps = [*_failures(scan, runs, skips), *_unread_majority(scan, runs, files), *_degradations(llm)]
    # Any of these gaps but git's already says why nothing was examined.
    if all(gap.kind == GapKind.GIT_FAILURE for gap in gaps) and (gap := _nothing_examined(scan, files)):
        gaps.append(gap)
    return Coverage(
        examined=_tally(file.language or "other" for file in files.examined),
        unread=_tally(str(file.language) for file in files.unread),
        left_out=_tally(roles.values()),
        excluded=files.excluded,
        skips=tuple(skips),
        gaps=tuple(_with_waiver(gap, scan.project.configuration.settings.waivers) for gap in gaps),
    )


def unread_files(scan: Scan, runs: Sequence[Run]) -> Iterator[Gap]:
    return (gap for gap in _failures(scan, runs, _skips(scan, runs)) if gap.kind == GapKind.UNREAD_FILE)


def unread_code(scan: Scan, runs: Sequence[Run], paths: Iterable[str]) -> list[str]:
    """Those of the paths that are source which no detector understood."""
    files = (scan.target.files[path] for path in paths if path in scan.target.files and path in scan.scope)
    readers = (run.outcome.examined for run in runs if scan.project.detectors[run.detector].claims.languages)
    return sorted(
        {file.path for file in files if file.is_code and file.role == "source"}.difference(*readers)
    )


def _skips(scan: Scan, runs: Sequence[Run]) -> list[Skip]:
    """Leaves out the files that are left out for their role, since those are counted instead."""
    reported = (skip for run in runs for skip in run.outcome.skips if skip.kind != SkipKind.LEFT_OUT)
    # A file is a gap once, but may go unchecked in several respects.
    distinct = {
        (skip.path, skip.kind, skip.kind == SkipKind.NOT_CHECKED and skip.reason): skip
        for skip in (*sorted(reported), *scan.inventory.skips)
    }
    requested = {skip for run in runs if scan.is_requested(run.detector) for skip in run.outcome.skips}
    return sorted(
        skip
        for skip in distinct.values()
        if skip in requested
        or skip.path in scan.scope
        or any(is_under(named, skip.path) for named in scan.scope.paths)
    )


def _sort_files(scan: Scan, runs: Sequence[Run], skips: Sequence[Skip]) -> _Files:
    failed = {skip.path for skip in skips if skip.kind.is_gap}
    examined: set[str] = set()
    understood: set[str] = set()
    for run in runs:
        examined.update(run.outcome.examined)
        if scan.project.detectors[run.detector].claims.languages:
            understood.update(run.outcome.examined)
    files = [file for path, file in scan.target.files.items() if path in scan.scope and path not in failed]
    requested = {path for run in runs if scan.is_requested(run.detector) for path in run.outcome.examined}
    outside = sorted(requested.difference(failed, (file.path for file in files)))
    files += [SourceFile(path, None) for path in outside]
    understood |= requested
    passed_over = [file for file in files if file.is_code and file.path not in understood]
    return _Files(
        examined=[file for file in files if file.path in (understood if file.is_code else examined)],
        understood=[file for file in files if file.path in (examined if scan.options.only else understood)],
        source=[file for file in files if file.is_code and file.role == "source"],
        unread=[file for file in passed_over if file.role == "source"],
        left_out=[file for file in passed_over if file.role != "source"],
        excluded=sum(path in scan.scope for path in scan.inventory.excluded),
    )


def _failures(scan: Scan, runs: Sequence[Run], skips: Sequence[Skip]) -> Iterator[Gap]:
    for run in runs:
        if run.state == DetectorState.FAILED:
            yield Gap(
                kind=GapKind.FAILED_DETECTOR,
                subject=run.detector,
                reason=f"The {run.detector} detector failed: {run.reason}",
                remedy=f"Set AUDIT_DEBUG=1 to see where, or go without it: --skip {run.detector}",
            )
    for folder, message in scan.inventory.git_failures.items():
        yield Gap(
            kind=GapKind.GIT_FAILURE,
            subject=folder,
            reason=f"Git could not list the files, so tracked files that are ignored were missed: {message}",
            remedy='Mend what "git status" complains of there.',
        )
    for skip in skips:
        if skip.kind.is_gap:
            reason = f"{skip.path} was not examined: {skip.reason}"
            remedy = skip.remedy or _REMEDIES[skip.kind]
            yield Gap(kind=GapKind.UNREAD_FILE, subject=skip.path, reason=reason, remedy=remedy)


def _degradations(llm: LlmRecord | None) -> Iterator[Gap]:
    for each in llm.degradations if llm else ():
        reason = (
            f"The model did not review {count(len(each.scopes), 'scope')} in full: {each.reason.rstrip('.')}."
        )
        yield Gap(kind=GapKind.MODEL_FAILURE, subject=each.failure, reason=reason, remedy=each.remedy)


def _unread_majority(scan: Scan, runs: Sequence[Run], files: _Files) -> Iterator[Gap]:
    """Name the largest unread languages, until what remains of the source is mostly read."""
    explained = {
        language
        for run in runs
        if run.state in (DetectorState.SKIPPED, DetectorState.FAILED)
        for language in scan.project.detectors[run.detector].claims.languages
    }
    unread: Counter[str] = Counter()
    for file in files.unread:
        if file.language not in explained:
            unread[str(file.language)] += file.size
    whole = remaining = sum(file.size for file in files.source)
    for language, size in unread.most_common():
        if 2 * unread.total() <= remaining:
            return
        yield Gap(
            kind=GapKind.UNREAD_LANGUAGE,
            subject=language,
            reason=f"Most of the source is unread: {size / whole:.0%} is {language} that no detector read.",
            remedy="Name the folders that can be read, or add the others to exclude.",
        )
        remaining -= unread.pop(language)


def _nothing_examined(scan: Scan, files: _Files) -> Gap | None:
    if files.understood:
        return None
    if files.source:
        reason = f"No detector examined any of the {count(len(files.source), 'source file')}."
        remedy = "Check --only, --skip and the rules' statuses."
    elif files.left_out:
        role = files.left_out[0].role
        reason, remedy = f"All the code here is left out, as {role} code.", f"Pass --include {role}."
    elif files.excluded:
        reason, remedy = "No source code is left after exclude.", "Shorten the exclude list."
    else:
        reason, remedy = "No source code was found.", "Check the path, and what .gitignore leaves out."
    return Gap(kind=GapKind.NO_SOURCE, subject="*", reason=reason, remedy=remedy)


def _with_waiver(gap: Gap, waivers: Iterable[Waiver]) -> Gap:
    for waiver in waivers:
        if waiver.gap == gap.kind and (
            gap.subject == waiver.subject or fnmatchcase(gap.subject, waiver.subject)
        ):
            return gap.model_copy(update={"waiver": waiver.reason})
    return gap


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items(), key=lambda item: (-item[1], item[0])))
