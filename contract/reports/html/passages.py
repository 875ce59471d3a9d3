"""Cut the source of a finding into passages, one for each step of its trace."""

from dataclasses import dataclass

from contract.finding import Finding, Place, Step
from contract.reports.excerpts import QuotedLine, quote
from contract.scan.run import ScanResult

WIDTH = 200
MAX_LINES = 8


@dataclass(frozen=True, slots=True)
class Passage:
    place: Place
    note: str
    lines: list[QuotedLine]
    is_the_flaw: bool


def passages_of(finding: Finding, result: ScanResult) -> list[Passage]:
    """A trace that does not pass the place is evidence for it, and follows it."""
    steps = finding.trace
    if all(step.place != finding.place for step in steps):
        steps = (Step(finding.place, ""), *steps)
    # The neighbours of a secret are often secrets that no rule knows.
    context = 0 if result.project.rules[finding.rule].masks else 1
    passages = []
    for step in steps:
        is_the_flaw = step.place == finding.place
        lines = quote(result.source, step.place, WIDTH, MAX_LINES, context * (1 + is_the_flaw))
        passages.append(Passage(step.place, step.note, _without_blank_ends(lines), is_the_flaw))
    return passages


def _without_blank_ends(lines: list[QuotedLine]) -> list[QuotedLine]:
    filled = [index for index, line in enumerate(lines) if line.before or line.marked or line.after]
    return lines[filled[0] : filled[-1] + 1] if filled else []
