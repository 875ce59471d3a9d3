"""Put each application of an attack surface before the judges."""

from __future__ import annotations

from collections import defaultdict

from contract.code.program import Program
from contract.wording import count
from domains.security.detectors.oracle import exposure, forgery, identities, logins, mediation, uploads
from domains.security.detectors.oracle.flaw import Flaw
from domains.security.detectors.oracle.habits import Habits
from domains.security.surface.routes import Application, Route, Surface

_JUDGES = (mediation.judge, identities.judge, forgery.judge, logins.judge, exposure.judge, uploads.judge)


def judge(program: Program, surface: Surface) -> tuple[list[Flaw], list[str]]:
    """The flaws, one for a rule at a site, and notes for the report."""
    applications: dict[Application, list[Route]] = defaultdict(list)
    for route in surface.routes:
        applications[route.application].append(route)
    flaws: dict[object, Flaw] = {}
    notes = []
    for routes in applications.values():
        habits = Habits(program, routes)
        for flaw in (flaw for each in _JUDGES for flaw in each(habits)):
            flaws.setdefault((flaw.rule, flaw.site), flaw)
        if habits.has_accounts and habits.unexplained:
            notes.append(
                f"{count(habits.unexplained, 'route')} change data with no guard in sight, and were held "
                "only to their like. If something guards them, name it in [security.access]."
            )
    if surface.unresolved:
        unresolved = count(len(surface.unresolved), "registration")
        notes.append(f"{unresolved} of routes could not be resolved; `audit-gate surface` lists them.")
    return list(flaws.values()), notes
