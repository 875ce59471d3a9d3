"""Order versions as each ecosystem does."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from domains.security.detectors.deps.ecosystems import Ecosystem

MAX_VERSION_LENGTH = 200

_NUMBERS = re.compile(r"\d+(?:\.\d+)*")
_MAVEN_PIECE = re.compile(r"\d+|[^\d.-]+")
_MAVEN_QUALIFIERS = ("alpha", "beta", "milestone", "rc", "snapshot", "", "sp")
_MAVEN_SYNONYMS = {"cr": "rc", "ga": "", "final": "", "release": ""}
_MAVEN_INITIALS = {"a": "alpha", "b": "beta", "m": "milestone"}
_MAVEN_RELEASE = (_MAVEN_QUALIFIERS.index(""), "")
_MAVEN_OTHER, _MAVEN_NUMBER = len(_MAVEN_QUALIFIERS), len(_MAVEN_QUALIFIERS) + 1


@lru_cache(maxsize=50_000)
def order(ecosystem: Ecosystem, version: str) -> Any:
    """A key that compares with the others of its ecosystem, or `ValueError`."""
    if len(version) > MAX_VERSION_LENGTH:
        raise ValueError("the version is too long")
    parse = _PARSERS.get(ecosystem, _semantic)
    try:
        return parse(version)
    except ValueError:
        # Old releases and advisories spell versions freely, as in "0.9.8a.final"; their numbers still tell.
        if numbers := _NUMBERS.match(version):
            return parse(".".join(str(int(part)) for part in numbers[0].split(".")[:3]))
        raise


def canonical(ecosystem: Ecosystem, version: str) -> str:
    """One spelling for a release, to find it in an advisory's list."""
    if ecosystem == Ecosystem.PYPI:
        from packaging.utils import canonicalize_version

        return canonicalize_version(version.partition("+")[0])
    return version if ecosystem == Ecosystem.MAVEN else version.removeprefix("v").partition("+")[0]


def _python(version: str) -> object:
    from packaging.version import Version

    # A local build, such as 2.1.0+cpu, has the flaws of its release.
    return Version(version.partition("+")[0])


def _semantic(version: str) -> object:
    from semver import Version

    return Version.parse(version.removeprefix("v"), optional_minor_and_patch=True)


def _maven(version: str) -> object:
    """Numbers and qualifiers in turn. A qualifier sorts below a number, and zeros before one do not count."""
    key: list[tuple[int, int | str]] = []
    pieces = [*_MAVEN_PIECE.findall(version.lower()), ""]
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        if piece.isdecimal():
            key.append((_MAVEN_NUMBER, int(piece)))
            continue
        while key and key[-1] in ((_MAVEN_NUMBER, 0), _MAVEN_RELEASE):
            key.pop()
        word = _MAVEN_INITIALS.get(piece, piece) if following.isdecimal() else piece
        word = _MAVEN_SYNONYMS.get(word, word)
        key.append((_MAVEN_QUALIFIERS.index(word), "") if word in _MAVEN_QUALIFIERS else (_MAVEN_OTHER, word))
    return key


_PARSERS: dict[Ecosystem, Callable[[str], object]] = {Ecosystem.PYPI: _python, Ecosystem.MAVEN: _maven}
