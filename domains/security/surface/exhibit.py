"""The attack surface as a table for the HTML report."""

from contract.exhibits import Entry, Exhibit, Row
from contract.selection.scope import Scope
from contract.target import Target
from contract.wording import count
from domains.security.settings import SecuritySettings
from domains.security.surface.listing import ListedRoute, describe, summarise
from domains.security.surface.survey import surface_of

MAX_OPERATIONS = 6


def exhibit_surface(target: Target, scope: Scope, settings: SecuritySettings) -> Exhibit:
    listing = describe(surface_of(target, settings), scope)
    notes = [f"Not resolved: {each.file}:{each.line}: {each.reason}" for each in listing.unresolved]
    notes += [f"Not examined: {problem}" for problem in listing.not_examined]
    return Exhibit(
        "Attack surface",
        summarise(listing),
        ("Route", "Handler", "Guards", "Reaches"),
        [_row(route) for route in listing.routes],
        mark="No guard",
        mark_column=2,
        notes=notes,
    )


def _row(route: ListedRoute) -> Row:
    guards = [
        Entry(guard.name or f"line {guard.line}", f"{guard.form}: {guard.proves[-1]}")
        for guard in route.guards
    ]
    actions: dict[str, set[str]] = {}
    for operation in route.operations:
        actions.setdefault(operation.subject, set()).add(operation.action)
    operations = [Entry(subject, ", ".join(sorted(done))) for subject, done in actions.items()]
    if len(operations) > MAX_OPERATIONS:
        operations[MAX_OPERATIONS:] = [Entry("", f"and {count(len(operations) - MAX_OPERATIONS, 'other')}")]
    handler = Entry(route.handler, f"{route.file}:{route.line}")
    return Row(([Entry(route.request)], [handler], guards, operations), is_marked=not guards)
