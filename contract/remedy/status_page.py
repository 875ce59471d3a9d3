"""Lay out where a run stands, for a terminal."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping

from contract.remedy.frontier import State
from contract.remedy.status import Status
from contract.reports.page import Page, Style

_STYLES = {
    **dict.fromkeys(("passed", "clean"), Style.GOOD),
    **dict.fromkeys(("handed-back", "failed", "blocked"), Style.BAD),
    **dict.fromkeys(("running", "rechecking"), Style.NOTE),
    **dict.fromkeys(("stale", "interrupted", "uncovered", "incomplete"), Style.WARNING),
}
_LABEL_WIDTH = 13


def write_status(page: Page, status: Status) -> Page:
    """What is under way comes first, so that it stays in sight on a small screen."""

    def line(state: str, text: str) -> None:
        page.paragraph((state.ljust(_LABEL_WIDTH), _STYLES.get(state, Style.FAINT)), text.partition("\n")[0])

    counts = ", ".join(f"{n} {state}" for state, n in Counter(row.state for row in status.tasks).items())
    page.line((f"On {status.branch}: ", Style.STRONG), counts)
    page.gap()
    order = {"running": 0, "rechecking": 0, "handed-back": 1, "passed": 3, "stale": 3}
    for row in sorted(status.tasks, key=lambda row: order.get(row.state, 2)):
        holds = f"(holds {', '.join(row.holds)})" if row.holds else ""
        line(row.state, f"{row.id} {(row.commit or '')[:12]} {holds} {row.note}")
        if row.state == State.HANDED_BACK:
            for last_printed in row.note.split("\n")[1:][-1:]:
                line("", last_printed)
            for fact in dict.fromkeys(fact for turn in row.turns for fact in turn.learnt):
                line("", f"learnt: {fact}")
    page.gap()
    for row in status.checkpoints:
        line(row.state, f"checkpoint {row.id} {row.note}")
    for what in status.migrations:
        line("open", f"migration: {what}")
    for behaviour, evidence in status.verifications.items():
        line(evidence.state, f"verification of {behaviour}")
    line(status.acceptance, f"final acceptance {status.acceptance_note}")
    for text in status.acceptance_note.split("\n")[1:]:
        page.line(" " * _LABEL_WIDTH, text)
    if status.acceptance == "failed" and any(row.state == State.STALE for row in status.tasks):
        line("", "To have a stale task done anew: audit-gate fix run --again TASK")
    is_next = (status.acceptance, status.review) == ("passed", "waiting")
    line(status.review, "review: run audit-gate review" if is_next else "review")
    if status.push_failure:
        line("failed", status.push_failure)
    if status.pull_request:
        line("open", status.pull_request)
    if strays := [path for path in status.strays if path not in status.undone]:
        page.gap()
        page.paragraph("", f"Edited outside every scope, and left as found: {', '.join(strays)}")
    if status.undone:
        page.gap()
    for text in way_back(status.undone):
        page.line((text, Style.WARNING))
    return page


def way_back(undone: Mapping[str, str]) -> Iterator[str]:
    if undone:
        yield "Your uncommitted work was undone during the run. To get it back, from the project's root:"
    for path, commit in undone.items():
        yield f"  git restore --source={commit[:12]} -- {shlex.quote(path)}"
