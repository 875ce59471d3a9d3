"""A secret that was found, and how secrets become matches."""

from collections.abc import Hashable, Iterable, Iterator

import msgspec

from contract.finding import Place, Reachability, Step
from contract.outcome import Match
from domains.security.detectors.secrets.names import Kind

_WRITTEN = {Kind.PASSWORD: "hardcoded-password", Kind.KEY: "hardcoded-key", Kind.TOKEN: "hardcoded-token"}
_DEFAULTS = {Kind.PASSWORD: "default-credential", Kind.KEY: "default-key", Kind.TOKEN: "default-credential"}


class Secret(msgspec.Struct, frozen=True):
    kind: Kind
    value: str
    place: Place
    use: str
    """What the value is, in words that follow "this literal is", such as "assigned to DB_PASSWORD"."""
    is_default: bool = False
    symbol: str = ""
    table: Hashable = None
    """Passwords that share this are one list of accounts, and are mended together."""

    @property
    def rule(self) -> str:
        return (_DEFAULTS if self.is_default else _WRITTEN)[self.kind]


def matches_of(secrets: Iterable[Secret]) -> Iterator[Match]:
    """One match for each value in a file, or each list of accounts. Its trace marks the other places."""
    by_place: dict[Place, Secret] = {}
    for secret in secrets:
        by_place.setdefault(secret.place, secret)
    groups: list[list[Secret]] = []
    known: dict[Hashable, list[Secret]] = {}
    for place, secret in sorted(by_place.items()):
        keys = [(place.path, secret.rule, key) for key in (secret.value, secret.table) if key is not None]
        group = next((known[key] for key in keys if key in known), None)
        if group is None:
            groups.append(group := [])
        group.append(secret)
        known.update(dict.fromkeys(keys, group))
    for first, *others in groups:
        yield Match(
            first.rule,
            first.place,
            first.symbol,
            message=f"This literal is {first.use}.",
            trace=tuple(Step(other.place, f"Also {other.use}.") for other in others),
            reachability=Reachability.REACHABLE,
        )
