"""Find responses that carry a stored password, or private numbers in full."""

from __future__ import annotations

from collections.abc import Iterator

from domains.security.detectors.oracle.flaw import Flaw
from domains.security.detectors.oracle.habits import Habits
from domains.security.surface.checks import Proof, proves
from domains.security.surface.trace import Origin, Reply


def judge(habits: Habits) -> Iterator[Flaw]:
    for route in {route.trace: route for route in reversed(habits.routes)}.values():
        for reply in () if route.has_reply_schema else route.trace.replies:
            deeds = sorted(filter(None, (_exposed(habits, reply, origin) for origin in reply.verbatim)))
            if deeds:
                yield Flaw("credentials-in-response", route, reply.site, f"{route.label} sends {deeds[0]}.")
                break


def _exposed(habits: Habits, reply: Reply, origin: Origin) -> str | None:
    record = origin.record
    if record is None:
        return None
    # Those with a role may need to see a card number or the like. Nobody needs to see a password.
    sorts = ["password"] if proves(reply.proved, Proof.ROLE) else ["password", "private"]
    table = f"`{record.subject}`" if record.subject else "a record"
    if origin.name:
        return None if habits.of_word(origin.name).isdisjoint(sorts) else f"the `{origin.name}` of {table}"
    if record.is_narrowed or "hides-fields" in habits.marks:
        return None
    field = next(filter(None, (habits.tables.field(record, sort) for sort in sorts)), None)
    return f"the whole of {table}, with its `{field}`" if field else None
