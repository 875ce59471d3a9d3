"""Get each model-based detector's brief, and the masked source to go with it. No model is called here."""

from collections.abc import Sequence
from dataclasses import dataclass

from contract.discovery import Detector
from contract.ladder import prompts
from contract.ladder.answers import Request
from contract.ladder.brief import Brief, Question
from contract.ladder.edits import Edits
from contract.ladder.focus import Focus
from contract.ladder.source import Source
from contract.rules import Rule
from contract.scan.context import Scan
from contract.scan.detection import Run, attempt, standing_down
from contract.scan.full_mask import full_mask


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
        source = Source(brief.graph, focus, *full_mask(scan, runs))
        edits = Edits(source, *full_mask(comparison.base, ())) if comparison and brief.scopes else None
        return Plan(detector.name, rules, brief, source, rolls, edits)

    detectors = (detector for detector in scan.project.detectors.values() if detector.needs_model)
    return [attempt(detector, plan) for detector in detectors]
