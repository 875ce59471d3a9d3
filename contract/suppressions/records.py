"""The suppressions that a project keeps in files of their own, in one form."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from contract.finding import SuppressionKind
from contract.project import Project
from contract.scan.pairing import Mark
from contract.suppressions.baseline import load_baseline
from contract.suppressions.decisions import Decision, load_triage
from contract.suppressions.guards import Guard


class Record(NamedTuple):
    kind: SuppressionKind
    mark: Mark
    reason: str
    expires: date | None = None
    guard: Guard | None = None


def load_records(project: Project, *, with_baseline: bool = True) -> list[Record]:
    """In order of precedence."""
    root = project.configuration.root
    triage = load_triage(root)
    ledgers = [governance.ledger for governance in project.governance.values() if governance.ledger]
    false = [entry for ledger in ledgers for entry in ledger.false_positives]
    marks = load_baseline(root) if with_baseline else ()
    return [
        *_records("false-positive", dict.fromkeys((*false, *triage.false_positives))),
        *_records("accepted", triage.accepted),
        *(Record("baseline", mark, "it was there when the baseline was written") for mark in marks),
    ]


def _records(kind: SuppressionKind, decisions: Iterable[Decision]) -> Iterator[Record]:
    for entry in decisions:
        mark = Mark(
            entry.path, entry.rule, entry.symbol, entry.finding, entry.fingerprint, entry.reachability
        )
        guard = Guard(entry.guard, entry.guard_in) if entry.guard else None
        yield Record(kind, mark, entry.reason, entry.expires, guard)
