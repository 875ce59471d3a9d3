"""The team's ledger, journal and signals, written so that a kill at any point leaves them true."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tomli

from contract.configuration import has_own_file
from contract.console import to_json
from contract.datafiles import DataModel, load_json, read_text
from contract.errors import ConfigurationError
from contract.installation import INSTALLATION
from contract.project import Project
from contract.saving import remove_partials, save, save_edited, taking_turns
from domains.security.benchers.evolve.edits import Edit, Value, apply, value_at
from domains.security.benchers.evolve.journal import Journal, Outcome, Round
from domains.security.benchers.evolve.signals import Signals
from domains.security.benchers.evolve.validator import governance_of

JOURNAL, SIGNALS = ".audit/journal.json", ".audit/signals.json"


class Store:
    def __init__(self, project: Project, *, dry_run: bool) -> None:
        self._root, self._dry_run = project.root, dry_run
        self.ledger_path = governance_of(project).ledger.path
        self.ledger = self._read_ledger()
        journal = self._root / JOURNAL
        self.journal = load_json(journal, Journal) if has_own_file(self._root, journal) else Journal()
        for entry in self.journal.rounds:
            if entry.outcome == Outcome.WRITING:
                arrived = all(self.value_for(edit) == edit.value for edit in entry.edits)
                self.note(
                    entry.model_copy(update={"outcome": Outcome.KEPT if arrived else Outcome.INTERRUPTED})
                )

    def value_for(self, edit: Edit) -> Value:
        value: Value = value_at(tomli.loads(self.ledger), edit.keys)
        return value

    def signals(self) -> Signals | None:
        path = self._root / SIGNALS
        return load_json(path, Signals) if has_own_file(self._root, path) else None

    def write_signals(self, signals: Signals) -> None:
        self._write(SIGNALS, signals)

    def note(self, entry: Round) -> Round:
        self.journal = self.journal.holding(entry)
        self._write(JOURNAL, self.journal)
        return entry

    def keep(self, entry: Round) -> Round:
        """The journal goes first, so that the ledger never holds an edit that it does not explain."""
        if not self._dry_run and self._read_ledger() != self.ledger:
            raise ConfigurationError(f"{self.ledger_path}: edited during this run, and left so; run it again")
        entry = entry.model_copy(update={"replaced": tuple(map(self.value_for, entry.edits))})
        self.note(entry.model_copy(update={"outcome": Outcome.WRITING}))
        self.ledger = apply(self.ledger, entry.edits)
        if not self._dry_run:
            save_edited(self.ledger_path, self.ledger)
        return self.note(entry)

    def _read_ledger(self) -> str:
        return read_text(self.ledger_path) if has_own_file(self._root, self.ledger_path) else "version = 1\n"

    def _write(self, name: str, record: DataModel) -> None:
        if not self._dry_run:
            save(self._root / name, to_json(record.model_dump(mode="json")))


@contextmanager
def open_store(project: Project, *, dry_run: bool = False) -> Iterator[Store]:
    """Triage, which writes the same ledger, waits meanwhile."""
    ledger = Path(os.path.realpath(governance_of(project).ledger.path))
    if any(ledger.is_relative_to(INSTALLATION / name) for name in ("contract", "domains", "taxonomy")):
        raise ConfigurationError(f"{ledger}: lies in the installed package; name your project with --project")
    with taking_turns(project.root):
        if not dry_run:
            for path in (ledger, project.root / JOURNAL, project.root / SIGNALS):
                remove_partials(path)
        yield Store(project, dry_run=dry_run)
