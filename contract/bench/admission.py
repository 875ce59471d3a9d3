"""Find what detectors claim and no cell puts to the test."""

from collections.abc import Iterator, Sequence

from contract.bench.corpus import Cell, Files, Twin
from contract.bench.rewriting.syntax import parse
from contract.bench.suite import Suite, is_deterministic
from contract.bench.taxonomy import classes_file
from contract.discovery import Detector
from contract.rules import Status

Problem = tuple[str, str]
"""A domain, detector or rule, and what it lacks."""


def untested_claims(suite: Suite) -> Iterator[Problem]:
    if not suite.cells:
        yield suite.domain.name, "there is no cell; add one with audit-bench new cell"
    # Only the whole of a domain's own corpus can show that something is missing from it.
    if suite.request.filters or suite.request.corpus:
        return
    admitted = [cell for cell in suite.cells if suite.admits(cell)]
    for detector in suite.detectors:
        for class_ in sorted(detector.classes - suite.taxonomy.by_id.keys()):
            yield detector.name, f'claims the class "{class_}"; add it to {classes_file(suite.domain)}'
        cells = [cell for cell in admitted if suite.is_meant_for(cell, detector)]
        if not cells:
            yield detector.name, "the detector has no admitted cell; add one with audit-bench new cell"
        yield from _untested_rules(detector, cells)


def _untested_rules(detector: Detector, cells: Sequence[Cell]) -> Iterator[Problem]:
    for rule in detector.rules:
        if rule.status != Status.ENABLED:
            continue
        if is_deterministic(detector):
            own = [cell for cell in cells if cell.label.rule == rule.id]
        else:
            # A model is asked about a class, and picks among its rules as it likes.
            own = [cell for cell in cells if cell.label.class_ == rule.class_]
        if not own:
            yield rule.id, "the rule is enabled, and no admitted cell names it; add one, or put it in shadow"
        elif not any(cell.label.guarded for cell in own) and (cell := next(filter(_adds_guard, own), None)):
            advice = 'give a cell its flipped and noop twins, and "guarded": true'
            yield rule.id, f"the rule accepts a guard in {cell.name}, and none is put to the test; {advice}"


def _adds_guard(cell: Cell) -> bool:
    is_accepted = not cell.label.known_false_alarm
    return is_accepted and _branches(cell.twins[Twin.SAFE]) > _branches(cell.twins[Twin.VULN])


def _branches(files: Files) -> int:
    return sum(len(syntax.roles["branch"]) for path, code in files.items() if (syntax := parse(path, code)))
