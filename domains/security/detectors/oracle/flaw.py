"""What a judge of the oracle hands back."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from domains.security.surface.checks import Site
from domains.security.surface.routes import Route

Evidence: TypeAlias = Sequence[tuple[Site, str]]


class Flaw(NamedTuple):
    rule: str
    route: Route
    site: Site
    message: str
    evidence: Evidence = ()
    confidence: float = 1.0
