"""The layers of a deployment, and the headers that each adds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from contract.finding import Place

CSP = "content-security-policy"
HSTS = "strict-transport-security"
FRAME_OPTIONS = "x-frame-options"
CONTENT_TYPE_OPTIONS = "x-content-type-options"
REFERRER_POLICY = "referrer-policy"
ALLOW_ORIGIN = "access-control-allow-origin"
ALLOW_CREDENTIALS = "access-control-allow-credentials"
PROTECTIVE = (CSP, HSTS, FRAME_OPTIONS, CONTENT_TYPE_OPTIONS, REFERRER_POLICY)
KNOWN = frozenset({*PROTECTIVE, ALLOW_ORIGIN, ALLOW_CREDENTIALS})

# A value, or a part of one, that only the running system knows.
UNKNOWN = "\0"
# The value that repeats the request's Origin, whatever that is.
ECHO = "\0origin"

_EVERY_PAGE = re.compile(r"(https?://[^/]+)?/?($|index\.html$|[*(:])")
_ASSET = re.compile(r"\.(?!html)\w+$|\.\([\w|?:]+\)$")


@dataclass(frozen=True, slots=True)
class Header:
    name: str
    """In lower case."""
    value: str
    place: Place
    symbol: str = ""
    is_partial: bool = False
    """Whether it is limited to paths that leave out the front page."""


@dataclass(frozen=True, slots=True)
class Route:
    """One kind of response that an edge gives."""

    label: str
    place: Place
    headers: Sequence[Header]
    is_proxied: bool = False
    """Whether the application answers, so that its headers are sent too."""
    hidden: frozenset[str] = frozenset()
    """The application's headers that the edge takes off."""
    is_main: bool = True
    """A main route, such as the front page, needs every protection. Others need only what they drop."""
    dropped: Sequence[Header] = ()
    """The headers of the blocks round it that it does not inherit."""


@dataclass(frozen=True, slots=True)
class Edge:
    name: str
    place: Place
    routes: Sequence[Route]
    decides_hsts: bool = True
    """Not so where something further out ends TLS."""
    home: str | None = None
    """The folder of its application, where the platform fixes that."""
    doubt: str = ""
    """Why it may send more than was read."""


@dataclass(slots=True)
class Application:
    """The code under one manifest. Without a `framework` it is a library, or of an unknown kind."""

    home: str
    framework: str = ""
    headers: list[Header] = field(default_factory=list)
    cors: list[Sequence[Header]] = field(default_factory=list)
    """Sets of headers that are sent together."""
    any_host: Place | None = None


class MalformedError(Exception):
    """A file of settings that its own program would refuse."""


def covers_front_page(pattern: str) -> bool:
    """For the path patterns of hosting platforms, such as `/*`, `/(.*)` and `/:path*`."""
    return _EVERY_PAGE.match(pattern) is not None and not _ASSET.search(pattern)
