"""The mask for source that is handed on. Turning off the report of secrets does not get them sent."""

from collections.abc import Sequence

from contract.discovery import Detector
from contract.finding import Place
from contract.outcome import Outcome, SkipKind
from contract.rules import Rule, Status
from contract.scan.context import Scan
from contract.scan.detection import Run, places_of
from contract.scan.manifest import DetectorState
from contract.scan.masking import Mask


def full_mask(scan: Scan, runs: Sequence[Run]) -> tuple[Mask, set[str]]:
    """The mask, and the files that it holds for."""
    secrets: list[Place] = []
    searched = set(scan.target.files)
    for detector in scan.project.detectors.values():
        rules = [rule for rule in scan.project.rules.values() if rule.detector == detector.name]
        if masking := {rule.id for rule in rules if rule.masks}:
            outcome = _in_full(scan, detector, rules, runs)
            secrets += places_of(match for match in outcome.matches if match.rule in masking)
            searched &= set(outcome.examined)
            searched -= {
                skip.path for skip in outcome.skips if skip.kind.is_gap or skip.kind == SkipKind.BOUND_HIT
            }
    return Mask(scan.target, secrets), searched


def _in_full(scan: Scan, detector: Detector, rules: Sequence[Rule], runs: Sequence[Run]) -> Outcome:
    run = next((run for run in runs if run.detector == detector.name), None)
    if run and run.state == DetectorState.RAN and all(rule.status != Status.DISABLED for rule in rules):
        return run.outcome
    settings = scan.project.configuration.of(detector.domain)
    checked = detector.hooks.check(target=scan.target, rules=rules, settings=settings)
    outcome: Outcome = checked() if callable(checked) else checked
    return outcome
