"""Search a target's text for secrets, then the code that speaks of credentials."""

import bisect
from collections.abc import Collection, Iterator, Sequence

from contract.outcome import Match, Outcome
from contract.rules import Rule
from contract.target import Target
from domains.security.detectors.secrets.secret import matches_of
from domains.security.detectors.secrets.shapes import Shapes
from domains.security.detectors.secrets.survey import survey_files
from domains.security.detectors.secrets.suspects import find_secrets
from domains.security.program import program_of


def analyse(target: Target, rules: Sequence[Rule]) -> Outcome:
    surveys, skips = survey_files(target, Shapes(rules))
    matches = [match for survey in surveys.values() for match in survey.matches]
    if hinted := {path: survey for path, survey in surveys.items() if survey.hints or survey.names_a_sink}:
        program = program_of(target)
        matches += matches_of(find_secrets(program, hinted))
        skips += (skip for skip in program.skips if skip.path in hinted)
    running = {rule.id for rule in rules}
    matches = [match for match in matches if match.rule in running]
    shaped = {rule.id for rule in rules if rule.pattern}
    return Outcome(list(_distinct(matches, shaped)), list(surveys), skips)


def _distinct(matches: list[Match], shaped: Collection[str]) -> Iterator[Match]:
    """A value that is known by its shape and by its name is one secret, and the shape says more."""
    places = sorted(match.place for match in matches if match.rule in shaped)
    for match in matches:
        index = bisect.bisect_left(places, match.place)
        is_repeat = any(map(match.place.overlaps, places[max(0, index - 1) : index + 1]))
        if match.rule in shaped or match.trace or not is_repeat:
            yield match
