"""Find the operations that no guard dominates, and say why: one flaw for each route at most."""

from __future__ import annotations

from collections.abc import Iterator

from domains.security.detectors.oracle import objects
from domains.security.detectors.oracle.flaw import Evidence, Flaw
from domains.security.detectors.oracle.habits import Habits, Precedent, has, is_mediated
from domains.security.surface.checks import GUARDING, Check, Fault, Form, Lapse, Proof, Site, on_all, proves
from domains.security.surface.routes import Route
from domains.security.surface.trace import Action, Operation, Source, comes_from

# For a route that is not seen to touch anything, the like routes must be many and all but unanimous.
_MANY, _NEARLY_ALL = 4, 0.85
_SHARED = (Form.ROUTER, Form.PROJECT)


def judge(habits: Habits) -> Iterator[Flaw]:
    for route in habits.routes:
        flaw = _ineffective_guard(habits, route)
        is_known = all(proves(each.proved, Proof.AUTHENTICATED) for each in habits.effects(route))
        if flaw is None and not (is_known and has(route, Proof.AUTHENTICATED)):
            flaw = _missing_authentication(habits, route)
        if flaw is None and not habits.is_public(route):
            flaw = objects.judge_route(habits, route) or _missing_authorization(habits, route)
        if flaw:
            yield flaw


def _ineffective_guard(habits: Habits, route: Route) -> Flaw | None:
    lapses = [*route.trace.lapses, *_late_guards(habits, route)]
    # A check of permission also shows that there is a caller, and is named for the more that it does.
    for fault, check in sorted(lapses, key=lambda lapse: lapse.check.proof is Proof.AUTHENTICATED):
        if _matters(habits, route, fault, check):
            exposed = [each for each in habits.effects(route) if not proves(each.proved, check.proof)]
            name = f"`{check.guard.name}`" if check.guard.name else "The check"
            evidence = [(each.site, f"{each.phrase} all the same") for each in exposed[:1]]
            return Flaw(_rule_for(route, check), route, check.guard.site, f"{name} {fault}.", evidence)
    return None


def _rule_for(route: Route, check: Check) -> str:
    if check.proof is Proof.AUTHENTICATED:
        return "missing-authentication"
    is_about_record = any(other.about for _, other in route.trace.lapses if other.guard == check.guard)
    return "unowned-object" if check.about or is_about_record else "missing-authorization"


def _late_guards(habits: Habits, route: Route) -> Iterator[Lapse]:
    if route.trace.gates and (changes := habits.changes(route)):
        in_the_end = on_all(reply.proved for reply in route.trace.replies if not reply.refuses)
        for check in sorted(in_the_end, key=lambda check: check[:2]):
            is_late = any(
                not proves(each.proved, check.proof) and not each.involves_caller for each in changes
            )
            if check.proof in GUARDING and check.guard.form is Form.INLINE and is_late:
                yield Lapse(Fault.LATE, check)


def _matters(habits: Habits, route: Route, fault: Fault, check: Check) -> bool:
    """Whether the route is left open, and could not mean to be: a page may well be for strangers only."""
    if fault is Fault.LATE:
        return check.channel != "password" and not habits.is_public(route)
    if has(route, check.proof) or (check.proof is Proof.ROLE and has(route, Proof.AUTHORIZED)):
        return False
    exposed = [each for each in habits.effects(route) if not proves(each.proved, check.proof)]
    if fault is Fault.IGNORED:
        return check.channel == "password" or (bool(exposed) and not habits.is_public(route))
    if fault is not Fault.INVERTED:
        return True
    is_shared = check.guard.form in _SHARED and check.proof is Proof.AUTHENTICATED
    if is_shared and any(Lapse(fault, check) in other.trace.lapses for other in habits.guarded):
        # Were it turned round, nobody could get to the guarded routes behind it.
        return False
    if "question" in habits.of_word(check.guard.name) and check.proof is not Proof.AUTHENTICATED:
        return True
    if check.proof is not Proof.AUTHENTICATED:
        # To keep administrators from deleting themselves, or anyone from following themselves, is no lapse.
        spared = (each.is_tied if check.proof is Proof.ROLE else each.involves_caller for each in exposed)
        return not all(spared) or (not exposed and check.guard.form is not Form.INLINE)
    is_attached = check.guard.form is not Form.INLINE
    has_a_stake = exposed or (is_attached and not habits.is_called(route, "public"))
    return bool(has_a_stake or _like_routes(habits, route, check.proof)) and not habits.is_public(route)


def _like_routes(habits: Habits, route: Route, proof: Proof, least: int = 2) -> Precedent | None:
    return habits.precedent(route, habits.neighbourhood(route), proof, least)


def _is_compelling(precedent: Precedent | None) -> bool:
    return precedent is not None and len(precedent.guarded) >= _MANY and precedent.share >= _NEARLY_ALL


def _missing_authentication(habits: Habits, route: Route) -> Flaw | None:
    if not habits.has_accounts or route.trace.partial_guards or habits.is_public(route):
        return None
    exposed = [each for each in habits.effects(route) if not proves(each.proved, Proof.AUTHENTICATED)]
    exposed = [each for each in exposed if not proves(each.proved, Proof.AUTHORIZED)]
    changes = [each for each in exposed if each.action is not Action.READ]
    precedent = _like_routes(habits, route, Proof.AUTHENTICATED, 1 if changes else 2)
    if precedent and habits.unexplained and len(precedent.guarded) < _MANY:
        return None
    if precedent and not route.trace.unread_guards <= precedent.guarded[0].trace.unread_guards:
        # It has something of its own in the guard's place.
        return None
    reliance = _reliance(habits, route)

    # A page that differs for strangers means to serve them.
    serves_strangers = "tells-strangers-apart" in route.trace.marks and not changes
    if precedent and exposed and not serves_strangers:
        return _unauthenticated(route, (changes or exposed)[0], precedent, reliance)
    if reliance and (_is_compelling(precedent) or (precedent and not has(route, Proof.AUTHORIZED))):
        assert precedent is not None
        message = f"{route.label} relies on knowing its caller and has no guard; {precedent.says()}."
        evidence = [*reliance, *precedent.evidence(Proof.AUTHENTICATED)]
        return Flaw("missing-authentication", route, _site(route, reliance[0][0]), message, evidence, 0.8)
    is_open = not has(route, Proof.AUTHENTICATED) and not serves_strangers
    if precedent and _is_compelling(precedent) and route.has_own_data and is_open:
        message = f"{route.label} has no guard; {precedent.says()}."
        evidence = list(precedent.evidence(Proof.AUTHENTICATED))
        return Flaw("missing-authentication", route, route.site, message, evidence, 0.7)
    if (
        route.site.path not in habits.sources
        or habits.may_be_guarded(route)
        or objects.judge_route(habits, route)
    ):
        return None
    if grave := _grave(habits, route, exposed):
        return _unauthenticated(route, grave, None, reliance)
    return None


def _reliance(habits: Habits, route: Route) -> Evidence:
    """Where the handler takes for granted something that only a guard establishes."""
    for name, site in route.trace.expected.items():
        if any(name in other.trace.provided for other in habits.guarded):
            return [(site, f"it reads `{name.removeprefix('%')}`, which only a guard sets")]
    if "tells-strangers-apart" in route.trace.marks:
        return []
    uses = [site for site, proved in route.trace.caller_uses if not proves(proved, Proof.AUTHENTICATED)]
    return [(site, "it uses the caller's identity, which nothing has established") for site in uses[:1]]


def _grave(habits: Habits, route: Route, exposed: list[Operation]) -> Operation | None:
    """An operation that an application with accounts does not offer to strangers, whatever else it guards."""
    for operation in exposed:
        if operation.action is Action.READ:
            is_grave = bool(route.trace.secrets_sent(operation, habits.of_word))
        else:
            is_grave = (
                operation.action in (Action.UPDATE, Action.DELETE, Action.RUN) or habits.guards_few_writes
            )
        if is_grave:
            return operation
    return None


def _unauthenticated(
    route: Route, operation: Operation, precedent: Precedent | None, reliance: Evidence
) -> Flaw:
    reason = precedent.says() if precedent else "the application has accounts"
    evidence = [(operation.site, operation.phrase), *reliance]
    evidence += precedent.evidence(Proof.AUTHENTICATED) if precedent else []
    message = f"{route.label} {operation.phrase} with no guard; {reason}."
    site = _site(route, operation.entry)
    return Flaw("missing-authentication", route, site, message, evidence, 1 if precedent else 0.7)


def _site(route: Route, site: Site) -> Site:
    """A handler that many views inherit is not at fault for the one that leaves it open."""
    return site if route.holds(site) else route.site


def _missing_authorization(habits: Habits, route: Route) -> Flaw | None:
    if not has(route, Proof.AUTHENTICATED) or has(route, Proof.AUTHORIZED):
        return None
    exposed = [
        each
        for each in habits.effects(route)
        if not each.is_tied and not proves(each.proved, Proof.AUTHORIZED) and not _is_identity(each)
    ]
    has_data = exposed or any(reply.origins and not reply.refuses for reply in route.trace.replies)
    is_privileged = bool(has_data) and habits.is_called(route, "privileged")
    proof, precedent = Proof.AUTHORIZED, None
    if not is_mediated(route) and not any(each.is_tied for each in habits.effects(route)):
        precedent = habits.precedent(route, habits.parameters(route), is_mediated, 3)
    if precedent is None and (exposed or is_privileged):
        proof, precedent = Proof.ROLE, _like_routes(habits, route, Proof.ROLE, 1 if is_privileged else 2)
        is_self_service = any(each.involves_caller for each in route.trace.operations if each.in_handler)
        is_asked_for = route.is_for_writing or any(each.is_directed for each in exposed)
        if not is_privileged and (is_self_service or not is_asked_for) and not _is_compelling(precedent):
            return None
    if precedent is None or not (exposed or is_privileged or _is_compelling(precedent)):
        return None
    operation = next(
        (each for each in exposed if each.action is not Action.READ), exposed[0] if exposed else None
    )
    deed = operation.phrase if operation else "answers"
    message = (
        f"{route.label} {deed} for any signed-in caller, with no check of permission; {precedent.says()}."
    )
    evidence = [*([(operation.site, deed)] if operation else []), *precedent.evidence(proof)]
    site = _site(route, operation.entry) if operation else route.site
    return Flaw("missing-authorization", route, site, message, evidence, 1 if operation else 0.8)


def _is_identity(operation: Operation) -> bool:
    """Whether it only finds out who the caller is."""
    return operation.action is Action.READ and comes_from(operation.key_origins, Source.CALLER)
