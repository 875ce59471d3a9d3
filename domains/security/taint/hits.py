"""What the analysis finds: a taint at a sink, a call that is a flaw in itself, or an entry point."""

from __future__ import annotations

from typing import Final, TypeAlias

import msgspec

from contract.code import ir
from domains.security.taint.taints import Step, Taint

# The kind of the hit that records a function as a handler of requests.
ENTRY: Final = "%entry"
# The same, where the function only looks like a handler, as a library's middleware does.
SEEMING_ENTRY: Final = "%seeming-entry"
# The kind of the hit that records a setting under which a framework's pages escape nothing.
PAGES_UNESCAPED: Final = "pages-unescaped"


class Hit(msgspec.Struct, frozen=True, eq=False, gc=False):
    """`entry` is the handler under which it happens.

    Where the sink is in a mere wrapper, `caller` is the call of the wrapper that made the use dangerous.
    """

    kind: str
    path: str
    at: ir.Span
    taint: Taint | None = None
    entry: Step | None = None
    caller: tuple[str, ir.Span] | None = None
    # The number of calls between here and the sink.
    depth: int = 0

    @property
    def strength(self) -> tuple[bool, int, int]:
        return self.entry is not None, -self.taint.guesses if self.taint else 0, -self.depth


Hits: TypeAlias = dict[tuple[object, ...], Hit]


def add_hit(hits: Hits, hit: Hit) -> None:
    """Keep the best evidence for each flaw."""
    key = hit.kind, hit.path, hit.at, hit.taint and hit.taint.label, hit.caller
    known = hits.get(key)
    if known is None or hit.strength > known.strength:
        hits[key] = hit
