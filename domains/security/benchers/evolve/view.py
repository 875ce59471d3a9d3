"""Show the rounds of a run, or of the journal, in a terminal."""

from collections.abc import Iterator

from contract.reports.layout import write_heading, write_rows, write_verdict
from contract.reports.page import Page, Style
from contract.wording import count
from domains.security.benchers.evolve.acceptance import Standing
from domains.security.benchers.evolve.journal import Outcome, Round
from domains.security.benchers.evolve.loop import Evolution

NOMINATIONS_SHOWN = 10


def write_evolution(page: Page, evolution: Evolution, *, dry_run: bool) -> None:
    for entry in evolution.rounds:
        write_round(page, entry)
    kept = sum(entry.outcome == Outcome.KEPT for entry in evolution.rounds)
    write_heading(page, "security evolve", f"{kept} of {count(len(evolution.rounds), 'round')} kept")
    _write_standings(page, evolution.before, evolution.after)
    tasks = [f"{one.task}, for {one.cell}" for one in evolution.nominations]
    if len(tasks) > NOMINATIONS_SHOWN:
        tasks[NOMINATIONS_SHOWN:] = [f"and {len(tasks) - NOMINATIONS_SHOWN} more, in .audit/signals.json"]
    write_rows(page, "For a person", tasks)
    if dry_run:
        write_verdict(page, "dry run", ["nothing was written"])
    elif kept:
        write_verdict(page, "written", ["review the ledger and the journal in .audit/, and commit them"])


def write_round(page: Page, entry: Round) -> None:
    undoing = f" of round {entry.undoes}" if entry.undoes else ""
    write_heading(page, f"round {entry.number}: {entry.outcome}", f"{entry.proposer}{undoing}, {entry.date}")
    for edit in entry.edits:
        write_rows(page, edit.lever.capitalize()[:12], [str(edit)])
        write_rows(page, "", [edit.reason, *filter(None, [edit.retry and f"tried again: {edit.retry}"])])
    if entry.before and entry.after:
        _write_standings(page, entry.before, entry.after)
    write_rows(page, "Cells lost", entry.lost_cells)
    write_rows(page, "Not triaged", [f"{name} is no longer raised" for name in entry.silenced])
    write_rows(page, "Because", entry.objections, Style.BAD)


def _write_standings(page: Page, before: Standing, after: Standing) -> None:
    for (label, old), (_, new) in zip(_rows(before), _rows(after), strict=True):
        write_rows(page, label, [old if old == new else f"{old}, then {new}"])


def _rows(standing: Standing) -> Iterator[tuple[str, str]]:
    yield "Recall", str(standing.bench.recall)
    yield "Safe flagged", str(standing.bench.safe_flagged)
    yield "Held score", "no held-out cell" if standing.held_score is None else f"{standing.held_score:g}"
    yield "False alerts", str(standing.false_alerts)
    yield "True alerts", str(standing.true_alerts)
