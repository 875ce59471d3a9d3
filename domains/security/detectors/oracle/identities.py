"""Find where one identity passes for another, or where the client states its own."""

from __future__ import annotations

from collections.abc import Iterator

from domains.security.detectors.oracle.flaw import Flaw
from domains.security.detectors.oracle.habits import Habits, has
from domains.security.detectors.oracle.objects import picked_freely
from domains.security.surface.checks import Proof, proves
from domains.security.surface.routes import Route
from domains.security.surface.trace import Caching, Source, comes_from, input_names, inputs_in

_CHANNELS = {"route": "path's", "query": "query's", "body": "body's", "cookie": "cookie", "header": "header"}


def judge(habits: Habits) -> Iterator[Flaw]:
    for route in {route.trace: route for route in reversed(habits.routes)}.values():
        yield from _other_record(habits, route)
        yield from _stated(route)
        yield from _granted(habits, route)
        for comparison in route.trace.loose_comparisons:
            message = "Both sides of the comparison can be absent, and then it lets the request through."
            yield Flaw("absent-identities-match", route, comparison.site, message)
        for caching in route.trace.cachings:
            if (
                comes_from(caching.value, Source.CALLER)
                and not comes_from(caching.key, Source.CALLER)
                and not _is_secret(habits, caching)
            ):
                message = "What is cached depends on the caller, and its key does not."
                yield Flaw("key-without-tenant", route, caching.site, message)


def _is_secret(habits: Habits, caching: Caching) -> bool:
    """Whether the key is a token, or something that the server made up, and so stands for one caller."""
    return not caching.has_known_key or any("credential" in habits.of_word(each.name) for each in caching.key)


def _other_record(habits: Habits, route: Route) -> Iterator[Flaw]:
    """The caller's right to one record is checked, and another, that need not belong to it, is used."""
    for operation in picked_freely(habits, route):
        checks = [check for check in operation.proved if check.proof is Proof.AUTHORIZED]
        checked = {name for check in checks for name in check.about}
        linked = {name for check in operation.proved if check.proof is Proof.LINKED for name in check.about}
        is_covered = not input_names(operation.key_origins).isdisjoint(checked | linked) or "" in checked
        if checked and not is_covered and not proves(operation.proved, Proof.ROLE):
            check = min((check for check in checks if check.about), key=lambda check: check.guard)
            message = (
                f"{route.label} checks the caller's right to `{min(check.about)}`, "
                f"then {operation.phrase} by `{min(operation.chosen_by)}` alone."
            )
            evidence = [
                (check.guard.site, f"this checks `{min(check.about)}`"),
                (operation.site, operation.phrase),
            ]
            yield Flaw(
                "other-record-checked", route, (operation.lookup or operation).entry, message, evidence
            )
            return


def _stated(route: Route) -> Iterator[Flaw]:
    """A role in a body or a query may be one that is being given, so it counts only where it opens a gate."""
    opening = {
        name
        for gate in route.trace.gates
        for check in gate
        if check.proof is Proof.CLAIMED_ROLE
        for name in check.about
    }
    for site, origin, is_identity in route.trace.claims:
        if origin.channel in ("cookie", "header") or (origin.name in opening and not has(route, Proof.ROLE)):
            what = "who the caller is" if is_identity else "the caller's role"
            holder = _CHANNELS.get(origin.channel, "input")
            message = f"The {holder} `{origin.name}` decides {what}, and the client sets it."
            yield Flaw("client-stated-role", route, site, message)


def _granted(habits: Habits, route: Route) -> Iterator[Flaw]:
    """An account is given the role that its own request asks for."""
    for operation in () if habits.may_be_guarded(route) else habits.changes(route):
        if proves(operation.proved, Proof.AUTHORIZED) or not habits.tables.holds_accounts(operation):
            continue
        for column in operation.values:
            is_sent = column.claimed or any(origin.intact for origin in inputs_in(column.origins))
            if is_sent and "role" in habits.of_word(column.name):
                message = f"{route.label} stores the `{column.name}` that the client asks for."
                yield Flaw(
                    "self-granted-role", route, operation.entry, message, [(operation.site, operation.phrase)]
                )
