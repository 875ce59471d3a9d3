"""Judge how passwords are checked and kept, and what a failed login gives away."""

from __future__ import annotations

from collections.abc import Iterator

from domains.security.detectors.oracle.flaw import Flaw
from domains.security.detectors.oracle.habits import Habits
from domains.security.detectors.oracle.tables import table_of
from domains.security.surface.checks import Proof, proves
from domains.security.surface.routes import Route
from domains.security.surface.trace import Column, Comparison, Operation, Origins, Source, inputs_in


def judge(habits: Habits) -> Iterator[Flaw]:
    routes = list({route.trace: route for route in reversed(habits.routes)}.values())[::-1]
    in_clear: set[str] = set()
    for route in routes:
        yield from _unthrottled(habits, route)
        yield from _telling(habits, route)
        for operation in habits.changes(route):
            for column in operation.values:
                if _is_of_account(habits, operation, column):
                    yield from _fast_hash(habits, route, column.origins)
                if table_of(operation) not in in_clear and _is_clear_password(habits, operation, column):
                    in_clear.add(table_of(operation))
                    message = f"{route.label} stores the password as the client sent it."
                    yield Flaw("cleartext-password", route, operation.site, message)
    for route in routes:
        yield from _compared_weakly(habits, route, in_clear)


def _unthrottled(habits: Habits, route: Route) -> Iterator[Flaw]:
    if not route.trace.password_checks or "throttle" in habits.marks:
        return
    # A route that is registered with a limit and without has one unless the operator switches it off.
    twins = [each for each in habits.routes if (each.site, each.request) == (route.site, route.request)]
    if any("throttle" in each.trace.marks and "ignores-limit" not in each.trace.marks for each in twins):
        return
    if habits.is_called(route, "opens-account") and not habits.is_called(route, "password-strategy"):
        # It signs in with the password that it has just been given to keep.
        return
    for check in route.trace.password_checks[:1]:
        if _is_for_strangers(habits, route, check):
            message = f"{route.label} checks a password, and nothing limits how often."
            site = check.entry if check.entry and route.holds(check.entry) else check.site
            yield Flaw(
                "unthrottled-login", route, site, message, [(check.site, "the password is checked here")]
            )


def _is_for_strangers(habits: Habits, route: Route, check: Comparison) -> bool:
    """As against a route for which one signs in first, such as the one to change a password."""
    is_open = habits.is_called(route, "public") or not habits.may_be_guarded(route)
    return is_open and not proves(check.proved, Proof.AUTHENTICATED)


def _telling(habits: Habits, route: Route) -> Iterator[Flaw]:
    said = {
        proof: {message.text: message for message in route.trace.messages if message.proof is proof}
        for proof in (Proof.NO_ACCOUNT, Proof.WRONG_PASSWORD)
    }
    unknown = [
        each for text, each in said[Proof.NO_ACCOUNT].items() if text not in said[Proof.WRONG_PASSWORD]
    ]
    wrong = [
        each.site for text, each in said[Proof.WRONG_PASSWORD].items() if text not in said[Proof.NO_ACCOUNT]
    ]
    if unknown and wrong:
        message = f"{route.label} answers an unknown account differently from a wrong password."
        yield Flaw(
            "account-enumeration", route, unknown[0].site, message, [(wrong[0], "a wrong password gets this")]
        )
    elif habits.is_called(route, "recovery") and not route.guards:
        for *_, site, says_absent in unknown:
            if says_absent:
                yield Flaw(
                    "account-enumeration", route, site, f"{route.label} says when an account does not exist."
                )


def _has_password(habits: Habits, origins: Origins, as_sent: bool = False) -> bool:
    return any(
        "password" in habits.of_word(each.name) and (each.intact or not as_sent)
        for each in inputs_in(origins)
    )


def _is_clear_password(habits: Habits, operation: Operation, column: Column) -> bool:
    """A password for another service has to be kept readable, so only an account's own counts."""
    is_hashed_later = "password-hook" in habits.marks or (operation.model and operation.model.hashes_on_save)
    if is_hashed_later or not _has_password(habits, column.origins, as_sent=True):
        return False
    has_login = any("username" in habits.of_word(name) for name in _names_sent(operation))
    is_account = has_login or "account" in habits.of_word(operation.subject)
    return is_account and not _is_for_service(habits, operation, column)


def _is_of_account(habits: Habits, operation: Operation, column: Column) -> bool:
    if "account" in habits.of_word(operation.subject):
        return True
    has_password = habits.tables.holds_accounts(operation) or "password" in habits.of_word(column.name)
    return has_password and not _is_for_service(habits, operation, column)


def _is_for_service(habits: Habits, operation: Operation, column: Column) -> bool:
    names = (*_names_sent(operation), operation.subject, column.name)
    return any("service" in habits.of_word(name) for name in names)


def _names_sent(operation: Operation) -> list[str]:
    return [each.name for column in operation.values for each in inputs_in(column.origins)]


def _fast_hash(habits: Habits, route: Route, origins: Origins) -> Iterator[Flaw]:
    for origin in origins if _has_password(habits, origins) else ():
        if origin.source is Source.FAST_DIGEST and origin.site:
            yield Flaw(
                "fast-password-hash", route, origin.site, "A password is kept under one round of a fast hash."
            )


def _compared_weakly(habits: Habits, route: Route, in_clear: set[str]) -> Iterator[Flaw]:
    """A comparison shows how passwords are kept, even where nothing is seen to store one."""
    for check in route.trace.password_checks:
        yield from _fast_hash(habits, route, check.left | check.right)
        for sent, kept in ((check.left, check.right), (check.right, check.left)):
            stored = [each.record for each in kept if each.intact and "password" in habits.of_word(each.name)]
            record = next(filter(None, stored), None)
            if (
                record
                and _has_password(habits, sent, as_sent=True)
                and not in_clear
                and _is_for_strangers(habits, route, check)
            ):
                in_clear.add(table_of(record))
                message = (
                    f"{route.label} compares the password with the stored one, so that is kept in clear."
                )
                yield Flaw("cleartext-password", route, check.site, message)
