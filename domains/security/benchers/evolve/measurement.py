"""What one ledger makes of the bench's cells and of the team's own code."""

import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from contract.bench.suite import Suite
from contract.bench.sweep import CellResult, UnexaminedTwinError, sweep_in_full
from contract.errors import ConfigurationError
from contract.finding import Finding
from contract.project import Project, open_project
from contract.scan.manifest import DetectorState
from contract.scan.options import Options
from contract.scan.pairing import pair
from contract.scan.run import ScanResult, scan
from contract.selection.scope import Scope
from domains.security.benchers.evolve.validator import DOMAIN, governance_of


class NotMeasuredError(Exception):
    """Under this ledger the gate does not start, or a detector fails."""


@dataclass(frozen=True)
class Measurement:
    suite: Suite
    cells: Sequence[CellResult]
    own: ScanResult

    @property
    def project(self) -> Project:
        return self.suite.project

    @cached_property
    def alerts(self) -> Mapping[str, Finding]:
        """What the rules raise in the team's code, be it suppressed or not."""
        report = self.own.report
        return {f.id: f for f in (*report.findings, *report.suppressed) if f.domain == DOMAIN}

    @cached_property
    def true(self) -> Collection[str]:
        """A flaw whose acceptance has run out is still a flaw."""
        marks = [record.mark for record in self.own.scan.records if record.kind == "accepted"]
        return set(pair(marks, list(self.alerts.values()), self.own.scan.target))

    @cached_property
    def false(self) -> Collection[str]:
        return {name for name, finding in self.alerts.items() if finding.is_false_positive}


def measure_under(ledger: str, suite: Suite, options: Options) -> Measurement:
    """The team's code goes first: it is the smoke test, which spares a broken ledger the bench."""
    project = suite.project
    with _copy_of_policy(project, ledger) as folder:
        try:
            trial = replace(suite, project=open_project(project.root, project.domains, folder))
            own = scan(Scope(project.root), options, project=trial.project)
            for run in own.runs:
                if run.state == DetectorState.FAILED:
                    remedy = f"mend that, or go without it: --skip {run.detector}"
                    raise NotMeasuredError(f"{run.detector} failed: {run.reason}; {remedy}")
            cells = [result for result in sweep_in_full(trial) if result.in_play]
        except (ConfigurationError, UnexaminedTwinError) as error:
            raise NotMeasuredError(str(error).replace(f"{folder}/", "")) from None
    return Measurement(replace(trial, project=_as_if_in_place(trial.project, project)), cells, own)


def _as_if_in_place(trial: Project, project: Project) -> Project:
    """The copy is gone, so the files that its configuration names are those of the project again."""
    return replace(trial, configuration=project.configuration)


@contextmanager
def _copy_of_policy(project: Project, ledger: str) -> Iterator[Path]:
    """An edit is tried on a copy, so that no failure or kill can leave it in the team's files."""
    root, configuration = project.root, project.configuration
    with TemporaryDirectory(prefix="audit-evolve-") as scratch:
        folder = Path(scratch).resolve()
        for path in _files_of(configuration.source.path, *configuration.named_files, *root.glob(".audit/*")):
            (copy := folder / path.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        (copy := folder / governance_of(project).ledger.path.relative_to(root)).parent.mkdir(exist_ok=True)
        copy.write_text(ledger, encoding="utf-8", newline="")
        yield folder


def _files_of(*paths: Path) -> Iterator[Path]:
    return (path for path in paths if path.is_file())
