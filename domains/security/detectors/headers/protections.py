"""Say what a browser makes of a header's value."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from domains.security.detectors.headers import layers
from domains.security.detectors.headers.layers import UNKNOWN, Header

_ANY_SOURCE = frozenset({"*", "http:", "https:", "http://*", "https://*"})
_PINNED_SCRIPT = ("'nonce-", "'sha256-", "'sha384-", "'sha512-")


class Effect(Enum):
    NONE = auto()
    PROTECTS = auto()
    UNDOES = auto()
    """The value is there to switch the protection off, or allows what it should stop."""
    UNDECIDED = auto()


class Protection(NamedTuple):
    title: str
    effect: Callable[[Header], Effect]
    is_for_pages: bool = True
    is_default: bool = False
    """Whether browsers give it unasked."""

    def effects(self, headers: Iterable[Header]) -> set[Effect]:
        return set(map(self.effect, headers)) - {Effect.NONE}


def _sources(policy: str, *directives: str) -> list[str] | None:
    """The sources of the first of these directives that a policy has. Of repeats, the first counts."""
    parts = [words for part in policy.lower().split(";") if (words := part.split())]
    return next((words[1:] for name in directives for words in parts if words[0] == name), None)


def _by_policy(header: Header, is_open: Callable[[list[str]], bool], *directives: str) -> Effect:
    """A comma separates policies, and each is enforced."""
    effects = set()
    for policy in header.value.split(","):
        sources = _sources(policy, *directives)
        if any(UNKNOWN in word for word in (policy.split() if sources is None else sources)):
            effects.add(Effect.UNDECIDED)
        elif sources is not None:
            effects.add(Effect.UNDOES if is_open(sources) else Effect.PROTECTS)
    order = (Effect.PROTECTS, Effect.UNDECIDED, Effect.UNDOES)
    return next((effect for effect in order if effect in effects), Effect.NONE)


def _allows_any_script(sources: list[str]) -> bool:
    if "'strict-dynamic'" in sources:
        return False
    allows_inline = "'unsafe-inline'" in sources and not any(
        each.startswith(_PINNED_SCRIPT) for each in sources
    )
    return allows_inline or "data:" in sources or not _ANY_SOURCE.isdisjoint(sources)


def _scripts(header: Header) -> Effect:
    if header.name != layers.CSP:
        return Effect.NONE
    if _sources(header.value, "sandbox") == []:
        return Effect.PROTECTS
    return _by_policy(header, _allows_any_script, "script-src", "default-src")


def _framing(header: Header) -> Effect:
    if header.name == layers.CSP:
        return _by_policy(header, lambda sources: not _ANY_SOURCE.isdisjoint(sources), "frame-ancestors")
    return _by_value(header, layers.FRAME_OPTIONS, protects=r"(deny|sameorigin)\b.*", undoes="allow.*")


def _https(header: Header) -> Effect:
    return _by_value(header, layers.HSTS, r'.*max-age="?0*[1-9].*', undoes=r'.*max-age="?0+"? *(;.*)?')


def _content_types(header: Header) -> Effect:
    return _by_value(header, layers.CONTENT_TYPE_OPTIONS, protects=r"nosniff\b.*", undoes="(?!)")


def _referrers(header: Header) -> Effect:
    return _by_value(header, layers.REFERRER_POLICY, protects=".+", undoes="(.*,)? *unsafe-url")


def _by_value(header: Header, name: str, protects: str, undoes: str) -> Effect:
    if header.name != name:
        return Effect.NONE
    if UNKNOWN in header.value:
        return Effect.UNDECIDED
    value = header.value.strip().lower()
    if re.fullmatch(undoes, value):
        return Effect.UNDOES
    return Effect.PROTECTS if re.fullmatch(protects, value) else Effect.NONE


SCRIPTS = Protection("a Content-Security-Policy for scripts", _scripts)
HTTPS = Protection("Strict-Transport-Security", _https, is_for_pages=False)
FRAMING = Protection("frame-ancestors or X-Frame-Options", _framing)
CONTENT_TYPES = Protection("X-Content-Type-Options", _content_types, is_for_pages=False)
REFERRERS = Protection("Referrer-Policy", _referrers, is_default=True)
ALL = (SCRIPTS, HTTPS, FRAMING, CONTENT_TYPES, REFERRERS)
