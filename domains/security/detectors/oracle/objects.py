"""Find records that the client picks by a key, with nothing to tie them to the caller."""

from __future__ import annotations

from domains.security.detectors.oracle.flaw import Evidence, Flaw
from domains.security.detectors.oracle.habits import Habits, has, keeps_to_own, working_on
from domains.security.surface.checks import Proof, proves
from domains.security.surface.routes import Route
from domains.security.surface.trace import Action, Operation, Source, comes_from


def judge_route(habits: Habits, route: Route) -> Flaw | None:
    if not habits.has_accounts or habits.may_be_guarded(route):
        return None
    operations = sorted(picked_freely(habits, route), key=lambda each: each.action is Action.READ)
    for operation in operations:
        if not proves(operation.proved, Proof.AUTHORIZED) and (
            reason := _why_owned(habits, route, operation)
        ):
            lookup = operation.lookup or operation
            keys = " and ".join(f"`{name}`" for name in sorted(operation.chosen_by))
            deed = f"{route.label} {operation.phrase} by the client's {keys}"
            message = f"{deed}, with no tie to the caller; {reason[0]}."
            site = lookup.entry if route.holds(lookup.entry) else route.site
            if _trusts_stated_owner(habits, route):
                message = f"{route.label} compares the record's owner with a value that the client sent."
                return Flaw("stated-owner", route, site, message, [(operation.site, operation.phrase)])
            return Flaw(
                "unowned-object", route, site, message, [(operation.site, operation.phrase), *reason[1]]
            )
    return None


def picked_freely(habits: Habits, route: Route) -> list[Operation]:
    """The operations on records that the client alone picks, by something that names one record."""
    tied = {
        name
        for each in route.trace.operations
        if each.is_tied and proves(route.trace.proved, Proof.AUTHORIZED)
        for name in each.chosen_by
    }
    return [
        each
        for each in habits.effects(route)
        if each.action in (Action.READ, Action.UPDATE, Action.DELETE)
        and each.chosen_by
        and not each.involves_caller
        and not each.chosen_by <= tied
        and (_is_by_key(habits, each) or route.trace.secrets_sent(each, habits.of_word))
        and not any(comes_from(key.origins, Source.RECORD) for key in each.keys)
    ]


def _is_by_key(habits: Habits, operation: Operation) -> bool:
    """As against a search, or a secret that is itself the right to the record."""
    words = {sort for name in operation.chosen_by for sort in habits.of_word(name)}
    is_in_path = any(origin.channel == "route" for origin in operation.key_origins)
    return (is_in_path or "key" in words) and "credential" not in words


def _why_owned(habits: Habits, route: Route, operation: Operation) -> tuple[str, Evidence] | None:
    """The grounds for holding that these records belong to someone."""
    tables, is_read = habits.tables, operation.action is Action.READ
    if is_read and not has(route, Proof.AUTHENTICATED):
        return None
    if is_read and (secrets := route.trace.secrets_sent(operation, habits.of_word)):
        return f"it sends `{secrets[0]}`", ()
    if precedent := habits.precedent(route, [working_on(operation)], keeps_to_own, 1 + is_read):
        return precedent.says("checks that", "check that"), precedent.evidence(Proof.AUTHORIZED)
    if is_read and (habits.is_on_show(operation) or tables.holds_accounts(operation)):
        return None
    if owner := tables.field(operation, "owner"):
        return f"its records have an owner in `{owner}`", ()
    return ("its records are accounts", ()) if tables.holds_accounts(operation) else None


def _trusts_stated_owner(habits: Habits, route: Route) -> bool:
    return any(
        "owner" in habits.of_word(stored.name) and stored.record and "owner" in habits.of_word(sent.name)
        for comparison in route.trace.comparisons
        for one, other in ((comparison.left, comparison.right), (comparison.right, comparison.left))
        for stored in one
        for sent in other
        if sent.intact and sent.channel and not sent.record
    )
