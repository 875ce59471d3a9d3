"""Judge each application of a target's attack surface, and make matches of its flaws."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from contract.code.places import Places
from contract.finding import Reachability, Step
from contract.outcome import Match, Outcome
from contract.rules import Rule
from contract.target import Target
from contract.wording import count
from domains.security.detectors.oracle import exposure, forgery, identities, logins, mediation, uploads
from domains.security.detectors.oracle.flaw import Flaw
from domains.security.detectors.oracle.habits import Habits
from domains.security.settings import SecuritySettings
from domains.security.surface.routes import Application, Route
from domains.security.surface.survey import surface_of

_JUDGES = (mediation.judge, identities.judge, forgery.judge, logins.judge, exposure.judge, uploads.judge)


def analyse(target: Target, rules: Sequence[Rule], settings: SecuritySettings) -> Outcome:
    surface = surface_of(target, settings)
    running = {rule.id for rule in rules}
    flaws: dict[object, Flaw] = {}
    notes = []
    for habits in _applications(target, surface.routes):
        for flaw in (flaw for judge in _JUDGES for flaw in judge(habits) if flaw.rule in running):
            flaws.setdefault((flaw.rule, flaw.site), flaw)
        if habits.has_accounts and habits.unexplained:
            notes.append(
                f"{count(habits.unexplained, 'route')} change data with no guard in sight, and were held "
                "only to their like. If something guards them, name it in [security.access]."
            )
    if surface.unresolved:
        unresolved = count(len(surface.unresolved), "registration")
        notes.append(f"{unresolved} of routes could not be resolved; `audit-gate surface` lists them.")
    return Outcome(
        [_match(flaw, surface.places) for flaw in flaws.values()], surface.examined, surface.skips, notes
    )


def _applications(target: Target, routes: list[Route]) -> list[Habits]:
    applications: dict[Application, list[Route]] = defaultdict(list)
    for route in routes:
        applications[route.application].append(route)
    return [Habits(target, own_routes) for own_routes in applications.values()]


def _match(flaw: Flaw, places: Places) -> Match:

    steps = [(flaw.route.site, f"`{flaw.route.handler}` handles {flaw.route.request}"), *flaw.evidence]

    return Match(
        flaw.rule,
        places.first_line(*flaw.site),
        places.symbol(*flaw.site),
        " ".join(places.tokens(flaw.site.path, places.to_line_end(*flaw.site))),
        flaw.message,
        tuple(Step(places.first_line(*site), note) for site, note in steps if site.path),
        Reachability.REACHABLE,
        flaw.confidence,
    )
