"""What one ledger makes of the bench's cells and of the team's own code."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import tomli

from contract.bench.suite import Suite
from contract.bench.sweep import CellResult, UnexaminedTwinError, sweep_in_full
from contract.errors import ConfigurationError
from contract.finding import Finding
from contract.project import Project
from contract.scan.manifest import DetectorState
from contract.scan.options import Options
from contract.scan.pairing import pair
from contract.scan.run import ScanResult, scan
from contract.selection.scope import Scope
from domains.security.benchers.evolve.validator import DOMAIN
from domains.security.governance import govern_project
from domains.security.ledger import Ledger
from domains.security.rules import SecurityRule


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
    try:
        project = _governed_by(ledger, suite)
        others = (name for name, detector in project.detectors.items() if detector.domain != DOMAIN)
        own = scan(Scope(project.root), replace(options, skip=[*options.skip, *others]), project=project)
        for run in own.runs:
            if run.state == DetectorState.FAILED:
                remedy = f"mend that, or go without it: --skip {run.detector}"
                raise NotMeasuredError(f"{run.detector} failed: {run.reason}; {remedy}")
        # A worker that is not forked would open the project again, with the ledger on disk.
        request = suite.request if hasattr(os, "fork") else replace(suite.request, jobs=1)
        trial = replace(suite, project=project, request=request)
        return Measurement(trial, [result for result in sweep_in_full(trial) if result.in_play], own)
    except (ConfigurationError, UnexaminedTwinError) as error:
        raise NotMeasuredError(str(error).replace(f"{suite.project.root}{os.sep}", "")) from None


def _governed_by(ledger: str, suite: Suite) -> Project:
    """An edit is tried in memory, so that no failure or kill can leave it in the team's files."""
    project, detectors = suite.project, suite.domain.detectors
    rules = [cast(SecurityRule, rule) for detector in detectors for rule in detector.rules]
    names = [detector.name for detector in detectors]
    tried = govern_project(DOMAIN, project.configuration, rules, names, Ledger(**tomli.loads(ledger)))
    governed = {rule.id: rule for rule in tried.rules}
    return replace(
        project, governance={**project.governance, DOMAIN: tried}, rules={**project.rules, **governed}
    )
