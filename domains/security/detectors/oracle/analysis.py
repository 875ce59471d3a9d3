"""Have the attack surface judged, unless it is as it was, and make matches of its flaws."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace

import msgspec

from contract.code.anchors import Anchor
from contract.code.places import Places
from contract.finding import Reachability, Step
from contract.outcome import Match, Outcome
from contract.rules import Rule
from contract.target import Target
from domains.security.settings import SecuritySettings
from domains.security.surface.survey import Survey, surveying


class _Found(msgspec.Struct, array_like=True, gc=False):
    rule: str
    site: Anchor
    message: str
    steps: list[tuple[Anchor, str]]
    confidence: float


def analyse(
    target: Target, rules: Sequence[Rule], settings: SecuritySettings
) -> Outcome | Callable[[], Outcome]:
    """If there is work to do, it goes on beside the other detectors."""
    running = [rule.id for rule in rules]
    key, session = f"outcome {running}", ExitStack()
    survey = session.enter_context(surveying(target, settings))

    def finish() -> Outcome:
        with session:
            outcome = survey.recall.outcome(key, lambda: _outcome(survey, running))
        return replace(
            outcome, examined=survey.examined, skips=sorted({*survey.program.skips, *outcome.skips})
        )

    return finish() if survey.recall.knows(key) else target.workers.aside(finish, len(survey.examined))


def _outcome(survey: Survey, running: list[str]) -> Outcome:
    flaws, notes = survey.recall.one(
        f"judged {survey.gist}", lambda: _judged(survey), tuple[list[_Found], list[str]]
    )
    places = Places(survey.program)
    matches = [_match(flaw, survey, places) for flaw in flaws if flaw.rule in running]
    return Outcome(matches, [], survey.skips, notes)


def _judged(survey: Survey) -> tuple[list[_Found], list[str]]:
    from domains.security.detectors.oracle.judging import judge

    flaws, notes = judge(survey.program, survey.surface())
    found = []
    for flaw in flaws:
        steps = [(flaw.route.site, f"`{flaw.route.handler}` handles {flaw.route.request}"), *flaw.evidence]
        anchored = [(survey.anchor_of(*site), note) for site, note in steps if site.path]
        found.append(_Found(flaw.rule, survey.anchor_of(*flaw.site), flaw.message, anchored, flaw.confidence))
    return found, notes


def _match(flaw: _Found, survey: Survey, places: Places) -> Match:
    path, at = flaw.site.path, survey.span_of(flaw.site)
    return Match(
        flaw.rule,
        places.first_line(path, at),
        places.symbol(path, at),
        " ".join(places.tokens(path, places.heading(path, at))),
        flaw.message,
        tuple(Step(places.first_line(site.path, survey.span_of(site)), note) for site, note in flaw.steps),
        Reachability.REACHABLE,
        flaw.confidence,
    )
