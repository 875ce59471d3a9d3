"""Get each model-based detector's brief, and the masked source to go with it. No model is called here."""

from collections.abc import Sequence
from dataclasses import dataclass

from contract.discovery import Detector
from contract.finding import Place
from contract.ladder import prompts
from contract.ladder.answers import Request
from contract.ladder.brief import Brief, Question
from contract.ladder.edits import Edits
from contract.ladder.focus import Focus
from contract.ladder.source import Source
from contract.outcome import Outcome, SkipKind
from contract.rules import Rule, Status
from contract.scan.context import Scan
from contract.scan.detection import Run, attempt, places_of, standing_down
from contract.scan.manifest import DetectorState
from contract.scan.masking import Mask


@dataclass(frozen=True)
class Plan:
    detector: str
    rules: Sequence[Rule]
    brief: Brief
    source: Source
    rolls: int
    edits: Edits | None
    """If the scan is of a change."""

    def first_rolls(self, question: Question) -> int:
        """Those that are made whatever they find."""
        return self.rolls if question.band == 2 else 1

    def request(self, code: str, question: Question, roll: int) -> Request[prompts.Claims]:
        is_change = self.source.focus.is_change
        return prompts.hunting(self.brief.prompt, self.rules, code, question, roll, is_change=is_change)


def make_plans(scan: Scan, runs: Sequence[Run], rolls: int) -> list[Plan | Run]:
    """A detector that has nothing to ask, or that fails, has its run in place of a plan."""
    comparison = scan.comparison
    base, changed = (comparison.base.target, comparison.changed) if comparison else (None, ())
    focus = Focus(scan.scope, scan.target, base, changed)

    def plan(detector: Detector) -> Plan | Run:
        if run := standing_down(scan, detector):
            return run
        rules, settings = scan.project.running_rules(detector), scan.project.configuration.of(detector.domain)
        brief: Brief = detector.hooks.brief(target=scan.target, settings=settings, focus=focus)
        source = Source(brief.graph, focus, *_masking(scan, runs))
        edits = Edits(source, *_masking(comparison.base, ())) if comparison and brief.scopes else None
        return Plan(detector.name, rules, brief, source, rolls, edits)

    detectors = (detector for detector in scan.project.detectors.values() if detector.needs_model)
    return [attempt(detector, plan) for detector in detectors]


def _masking(scan: Scan, runs: Sequence[Run]) -> tuple[Mask, set[str]]:
    """The mask, and the files that it holds for. Turning off the report of secrets does not get them sent."""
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
    outcome: Outcome = detector.hooks.check(target=scan.target, rules=rules, settings=settings)
    return outcome
