"""Find changes that another site can make a signed-in browser ask for."""

from __future__ import annotations

from collections.abc import Iterator

from contract.wording import count
from domains.security.detectors.oracle.flaw import Flaw
from domains.security.detectors.oracle.habits import Habits
from domains.security.surface.checks import READING_METHODS, Proof, proves
from domains.security.surface.routes import Route
from domains.security.surface.trace import Action, Operation, inputs_in

_MOST_EXAMPLES = 3
_PROTECTIONS = frozenset({"csrf-protection", "same-site"})


def judge(habits: Habits) -> Iterator[Flaw]:
    unprotected: list[tuple[Route, Operation]] = []
    for route in habits.routes:
        changes = [
            each
            for each in habits.changes(route)
            if _rides_on_cookie(habits, each) and _is_worth_forging(each) and not _is_checked(each)
        ]
        if not changes or not _can_be_sent_by_form(habits, route):
            continue
        marks = {**habits.marks, **route.trace.marks}
        by_link = next((each for each in changes if _follows_link(route, each)), None)
        if "csrf-exempt" in marks:
            message = f"{route.label} {changes[0].phrase} for the session's user, with the CSRF check off."
            yield Flaw(
                "csrf-exempt",
                route,
                marks["csrf-exempt"],
                message,
                [(changes[0].site, changes[0].phrase)],
            )
        elif marks.keys() & _PROTECTIONS:
            if by_link and not habits.is_public(route):
                message = f"{route.label} {by_link.phrase} on a GET request, which no CSRF check covers."
                yield Flaw("change-by-get", route, by_link.entry, message)
        elif route.is_forgeable:
            unprotected.append((route, changes[0]))
    if unprotected or (unprotected := _behind_cookie_login(habits)):
        yield _absent(habits, unprotected)


def _is_checked(operation: Operation) -> bool:
    return any(check.proof is Proof.SAME_ORIGIN and check.channel for check in operation.proved)


def _is_worth_forging(operation: Operation) -> bool:
    """To add a record of which the request decides nothing does no harm."""
    return operation.action is not Action.CREATE or any(column.origins for column in operation.values)


def _rides_on_cookie(habits: Habits, operation: Operation) -> bool:
    channels = {check.channel for check in operation.proved if check.proof is Proof.AUTHENTICATED}
    if not channels or channels & {"token", "password"}:
        return False
    return "cookie" in channels or "cookie-sessions" in habits.marks


def _can_be_sent_by_form(habits: Habits, route: Route) -> bool:
    """Other methods, and a JSON body, need the server's leave before a browser sends them."""
    is_simple = not route.methods or not {"GET", "POST"}.isdisjoint(route.methods)
    takes_forms = "reads-forms" in habits.marks or "reads-forms" not in route.vocabulary.signs
    return is_simple and "json-body" not in route.trace.marks and (takes_forms or route.methods == ("GET",))


def _follows_link(route: Route, operation: Operation) -> bool:
    """Whether a GET request deletes a record that the link names, or stores a value that is in the link."""
    is_get = proves(operation.proved, Proof.READING_METHOD) or (
        set(route.methods) <= READING_METHODS
        and (route.methods or "answers-any-method" in route.vocabulary.of_name(f"%style.{route.style}"))
    )
    stores_input = any(
        origin.name not in operation.chosen_by
        for column in operation.values
        for origin in inputs_in(column.origins)
    )
    is_aimed = operation.chosen_by and (operation.action is Action.DELETE or stores_input)
    return bool(is_get and is_aimed)


def _behind_cookie_login(habits: Habits) -> list[tuple[Route, Operation]]:
    """The forms of an application that keeps its sessions in cookies and has no CSRF check anywhere."""
    if "cookie-sessions" not in habits.marks or not any(
        route.trace.password_checks for route in habits.routes
    ):
        return []
    if any(
        _PROTECTIONS & marks.keys()
        for marks in (habits.marks, *(route.trace.marks for route in habits.routes))
    ):
        return []
    return [
        (route, changes[0])
        for route in habits.routes
        if route.is_forgeable and "POST" in route.methods and not route.guards and not habits.is_public(route)
        if _can_be_sent_by_form(habits, route)
        and (changes := habits.changes(route))
        and not _is_checked(changes[0])
    ]


def _absent(habits: Habits, unprotected: list[tuple[Route, Operation]]) -> Flaw:
    """One finding for the application, where its middleware is put together."""
    route = unprotected[0][0]
    routes = count(len({each.site for each, _ in unprotected}), "route")
    evidence = [
        (operation.entry, f"{each.label} {operation.phrase}")
        for each, operation in unprotected[:_MOST_EXAMPLES]
    ]
    site = habits.marks.get("settings") or route.router or route.site
    return Flaw(
        "csrf-unprotected",
        route,
        site,
        f"Sessions are in cookies, and nothing checks the origin of {routes}.",
        evidence,
    )
