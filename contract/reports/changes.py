"""A scan's change and suppressions in words, as labelled rows for every form of report."""

from collections import Counter
from collections.abc import Iterator

from contract.scan.manifest import Manifest, Suppression
from contract.scan.run import Report
from contract.wording import count, shorten

SHORT_NAME = 12
NEWLY_EXCUSED = "Newly excused"

_KINDS = {
    "baseline": "in the baseline",
    "accepted": "accepted",
    "false-positive": "marked false",
    "inline": "by a comment",
}


def change_rows(manifest: Manifest, limit: int | None) -> Iterator[tuple[str, str]]:
    change = manifest.change
    if change is None or not (change.base or change.files):
        return
    until = change.until if " " in change.until else change.until[:SHORT_NAME]
    span = f"from {change.base[:SHORT_NAME]} to {until}" if change.base else f"in {until}, with no base"
    before = f"; {count(change.existing, 'earlier finding')} not shown" if change.existing else ""
    yield "Change", f"{count(change.files, 'file')} {span}{before}"
    if change.edits_policy:
        yield "Change", "It edits the policy, and was judged by the policy from before it."
    if change.unread:
        yield "Change", f"No detector read {', '.join(shorten(list(change.unread), limit))}"


def suppression_rows(report: Report, limit: int | None) -> Iterator[tuple[str, str]]:
    """What a change adds is listed in full, apart from the entries of a baseline."""
    if kinds := Counter(finding.excuse.kind for finding in report.suppressed if finding.excuse):
        yield "Suppressed", ", ".join(f"{number:,} {_KINDS[kind]}" for kind, number in kinds.items())
    notices = report.manifest.suppressions
    added = [notice for notice in notices if notice.added]
    texts = [describe(notice) for notice in added if notice.kind != "baseline"]
    texts += shorten([describe(notice) for notice in added if notice.kind == "baseline"], limit)
    yield from ((NEWLY_EXCUSED, text) for text in texts)
    if any(notice.state == "not-counted" for notice in added):
        yield NEWLY_EXCUSED, "Once they are reviewed, --allow-new-suppressions makes these count."
    for state in ("lapsed", "expired", "invalid", "unused"):
        texts = [describe(notice) for notice in notices if notice.state == state and not notice.added]
        yield from ((state.capitalize(), text) for text in shorten(texts, limit))
    if any((notice.kind, notice.state) == ("baseline", "unused") for notice in notices):
        yield "Unused", "audit-gate baseline --prune drops the baseline's unused entries."


def describe(notice: Suppression) -> str:
    place = f"{notice.path}:{notice.line}" if notice.line else notice.path
    what = " ".join(filter(None, (place, notice.rule, notice.finding, _KINDS[notice.kind])))
    reason = f' ("{notice.reason}")' if notice.kind != "baseline" and notice.reason else ""
    return f"{what}{reason}: {notice.note}" if notice.note else f"{what}{reason}"
