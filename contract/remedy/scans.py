"""Ask the scanner about commits: which planned findings remain, and what a change does wrong."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from contract.changes.revisions import Change
from contract.changes.sides import scan_change
from contract.finding import Finding
from contract.outcome import SkipKind
from contract.remedy.deletions import deletions
from contract.remedy.plan import Flaw
from contract.remedy.scopes import within
from contract.scan.full_mask import full_mask
from contract.scan.masking import Mask
from contract.scan.options import Options
from contract.scan.pairing import Mark, pair
from contract.scan.run import ScanResult
from contract.suppressions.checked import Checked

Result = TypeVar("Result")


class Scans:
    """One at a time and in a thread, so that they share their warm state and hold up no other task."""

    def __init__(self, root: Path, options: Options) -> None:
        # Forking is not safe beside other threads.
        self._root, self._options = root, replace(options, jobs=1, memory={}, ceiling=root)
        self._thread = ThreadPoolExecutor(1)
        self._scan = lru_cache(maxsize=4)(self._scan_anew)

    async def whole(self, commit: str) -> ScanResult:
        return await self._in_turn(lambda: self._scan(None, commit, True))

    async def change(self, base: str, commit: str, *, may_excuse: bool = False) -> ScanResult:
        return await self._in_turn(lambda: self._scan(base, commit, may_excuse))

    async def mask(self, result: ScanResult) -> Mask:
        mask, _ = await self._in_turn(lambda: full_mask(result.scan, result.runs))
        return mask

    async def deletions(
        self, findings: Sequence[Finding], before: ScanResult, after: ScanResult, changed: Sequence[str]
    ) -> list[str]:
        return await self._in_turn(
            lambda: list(deletions(findings, before.scan.target, after.scan.target, changed))
        )

    async def _in_turn(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work))

    def _scan_anew(self, base: str | None, commit: str, may_excuse: bool) -> ScanResult:
        return scan_change([self._root], Change(base, commit, may_excuse), self._options)


def present(result: ScanResult) -> dict[str, Finding]:
    """By id, whether or not they are suppressed, or older than the change."""
    rules = result.project.rules
    return {finding.id: finding for finding in result.candidates if rules[finding.rule].has_evidence(finding)}


def remaining(flaws: Sequence[Flaw], start: ScanResult, now: ScanResult) -> list[Finding]:
    """A finding of the `start` is followed when its function is moved or renamed."""
    if not flaws:
        return []
    earlier, findings = present(start), present(now)
    marks = [Mark.of(finding) for finding in earlier.values()]
    origin = {name: marks[at].id for name, at in pair(marks, findings.values(), now.scan.target).items()}
    wanted = {flaw.id for flaw in flaws}
    return [finding for name, finding in findings.items() if {name, origin.get(name)} & wanted]


def unexamined(flaws: Sequence[Flaw], result: ScanResult) -> Iterator[str]:
    """Where the lack of a finding shows nothing."""
    was_checked = Checked(result.scan, result.runs)
    hidden = {*result.scan.inventory.excluded, *(skip.path for skip in result.scan.inventory.skips)}
    for flaw in flaws:
        if flaw.path in hidden or not was_checked(flaw.rule, flaw.path):
            yield f"{flaw.rule} did not examine {flaw.path}"


def loosenings(result: ScanResult, changed: Sequence[str] = ()) -> Iterator[str]:
    manifest = result.report.manifest
    if (manifest.change and manifest.change.edits_policy) or within(changed, [".audit"]):
        yield "it edits the policy"
    yield from (f"it suppresses {each.rule} in {each.path}" for each in manifest.suppressions if each.added)


def gaps(result: ScanResult) -> Iterator[str]:
    open_gaps = result.report.manifest.coverage.open_gaps
    return (f"the scan is incomplete: {gap.reason_and_remedy}" for gap in open_gaps)


def regressions(before: ScanResult, result: ScanResult) -> Iterator[str]:
    """Code that can no longer be analysed counts too: breaking a file must not pass for mending it."""
    yield from (f"{finding.change} {describe(finding)}" for finding in result.report.findings)
    yield from gaps(result)
    known = {(skip.path, skip.kind) for skip in before.report.manifest.coverage.skips}
    for skip in result.report.manifest.coverage.skips:
        if skip.kind in (SkipKind.PARTLY_PARSED, SkipKind.BOUND_HIT) and (skip.path, skip.kind) not in known:
            yield f"{skip.path} is no longer analysed in full: {skip.reason}"


def describe(finding: Finding) -> str:
    return f"{finding.rule} at {finding.place.path}:{finding.place.line}"
