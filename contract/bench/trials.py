"""Put a twin before the gate's own pipeline, and see what it says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from contract.bench.corpus import Cell, Files
from contract.bench.suite import Suite
from contract.configuration import find_configuration
from contract.errors import ConfigurationError
from contract.finding import Finding
from contract.rules import Status
from contract.scan.context import prepare
from contract.scan.manifest import DetectorState
from contract.scan.options import Options
from contract.scan.run import ScanResult, carry_out
from contract.selection.scope import Scope
from contract.target import no_progress


@dataclass(frozen=True, slots=True)
class Trial:
    """One scan of one twin. Only `reported` is merged, so the rest still shows every rule that fired."""

    reported: Sequence[Finding] = ()
    emitted: Sequence[Finding] = ()
    shadowed: Sequence[Finding] = ()
    below_floor: Sequence[Finding] = ()
    failures: Sequence[str] = ()
    """Why the twin was not examined in full, if it was not."""

    @property
    def candidates(self) -> Sequence[Finding]:
        return (*self.emitted, *self.shadowed, *self.below_floor)


def run_trials(suite: Suite, cell: Cell, files: Files) -> list[Trial]:
    """One for each roll."""
    detectors = [detector.name for detector in suite.detectors_for(cell)]
    if not detectors:
        return [Trial()]
    options = Options(only=detectors, jobs=1, own_domains=suite.request.own_domains, data=cell.data)
    with TemporaryDirectory(prefix="audit-bench-") as scratch:
        root = Path(scratch).resolve()
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content)
        try:
            # A twin that brings a configuration needs it, as one does that declares itself a library.
            project = None if find_configuration(root) else suite.project
            llms = (suite.llm and replace(suite.llm, trial=roll) for roll in range(suite.rolls_for(cell)))
            # What a team has decided about its own findings says nothing of a twin that looks alike.
            scans = (
                prepare(Scope(root), replace(options, llm=llm), no_progress, project, records=())
                for llm in llms
            )
            return [_trial(carry_out(scan)) for scan in scans]
        except ConfigurationError as error:
            raise ConfigurationError(str(error).replace(f"{root}/", f"{cell.folder}: ")) from None


def _trial(result: ScanResult) -> Trial:
    emitted, shadowed, below_floor = [], [], []
    for finding in result.candidates:
        rule = result.project.rules[finding.rule]
        if not rule.has_evidence(finding):
            below_floor.append(finding)
        elif rule.status == Status.SHADOW:
            shadowed.append(finding)
        else:
            emitted.append(finding)
    manifest = result.report.manifest
    failures = [f"{d.name} failed: {d.reason}" for d in manifest.detectors if d.state == DetectorState.FAILED]
    failures += [f"{skip.path}: {skip.reason}" for skip in manifest.coverage.skips if skip.kind.is_gap]
    failures += [each.reason for each in manifest.llm.degradations] if manifest.llm else []
    return Trial(result.report.findings, emitted, shadowed, below_floor, failures)
