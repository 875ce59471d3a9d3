"""Read a record in the OSV format, and keep what matching and reporting need."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, cast, get_args

import msgspec

from domains.security.detectors.deps.advisories.advisory import Advisory, Event, EventKind
from domains.security.detectors.deps.advisories.versions import canonical
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.policy import AdvisoryRating

MAX_SUMMARY = 160
MALICIOUS_CODE = "CWE-506"

_ECOSYSTEMS = {ecosystem.value: ecosystem for ecosystem in Ecosystem}
_RATINGS: Mapping[str, AdvisoryRating] = {
    "critical": "critical",
    "high": "high",
    "moderate": "medium",
    "medium": "medium",
    "low": "low",
    "none": "low",
}


class _Severity(msgspec.Struct):
    type: str
    score: str


class _Range(msgspec.Struct):
    type: str
    events: list[dict[str, str]]
    repo: str | None = None


class _Reference(msgspec.Struct):
    type: str = ""
    url: str = ""


class _Package(msgspec.Struct):
    ecosystem: str = ""
    name: str = ""


class _Affected(msgspec.Struct):
    package: _Package | None = None
    ranges: list[_Range] | None = None
    versions: list[str] | None = None
    severity: list[_Severity] | None = None
    database_specific: dict[str, Any] | None = None


class Record(msgspec.Struct):
    id: str
    modified: str
    withdrawn: str | None = None
    aliases: list[str] | None = None
    summary: str | None = None
    details: str | None = None
    severity: list[_Severity] | None = None
    affected: list[_Affected] | None = None
    references: list[_Reference] | None = None
    database_specific: dict[str, Any] | None = None

    @property
    def ecosystems(self) -> set[str]:
        return {entry.package.ecosystem for entry in self.affected or () if entry.package}

    def advisories(self) -> Iterator[tuple[Ecosystem, str, Advisory]]:
        """One for each package of a known ecosystem, by its normalised name."""
        by_package = defaultdict(list)
        for entry in self.affected or ():
            if entry.package and (ecosystem := _ECOSYSTEMS.get(entry.package.ecosystem)):
                by_package[ecosystem, ecosystem.normalise(entry.package.name)].append(entry)
        for (ecosystem, name), entries in by_package.items():
            yield ecosystem, name, self._advisory(ecosystem, entries)

    def _advisory(self, ecosystem: Ecosystem, entries: Sequence[_Affected]) -> Advisory:
        aliases = self.aliases or []
        weaknesses = (self.database_specific or {}).get("cwe_ids")
        is_malware = any(name.startswith("MAL-") for name in (self.id, *aliases))
        return Advisory(
            id=self.id,
            aliases=aliases,
            summary=_shortened(self.summary or self.details or ""),
            rating=self._rating(entries),
            malicious=is_malware or (isinstance(weaknesses, list) and MALICIOUS_CODE in weaknesses),
            ranges=[
                list(_events(span))
                for entry in entries
                for span in entry.ranges or ()
                if span.type in ("SEMVER", "ECOSYSTEM")
            ],
            versions={canonical(ecosystem, version) for entry in entries for version in entry.versions or ()},
        )

    def _rating(self, entries: Sequence[_Affected]) -> AdvisoryRating:
        """The publisher's own word, or else what the vector of the newest CVSS version comes to."""
        if rating := _RATINGS.get(str((self.database_specific or {}).get("severity") or "").lower()):
            return rating
        vectors = [vector for entry in entries for vector in entry.severity or ()] or self.severity or []
        for vector in sorted(vectors, key=lambda vector: vector.type, reverse=True):
            if rating := _rate_vector(vector.type, vector.score):
                return rating
        # RustSec marks what is no known vulnerability, such as a crate that is unmaintained.
        is_notice = any((entry.database_specific or {}).get("informational") for entry in entries)
        return "low" if is_notice else "unrated"


def _shortened(text: str) -> str:
    if len(text) <= MAX_SUMMARY:
        return text.strip()
    return textwrap.shorten(text[: 2 * MAX_SUMMARY], MAX_SUMMARY, placeholder="...")


def _events(span: _Range) -> Iterator[Event]:
    for event in span.events:
        for kind in get_args(EventKind):
            if event.get(kind):
                yield cast(EventKind, kind), event[kind]


@cache
def _rate_vector(kind: str, vector: str) -> AdvisoryRating | None:
    import cvss  # type: ignore[import-untyped]

    calculator = {"CVSS_V2": cvss.CVSS2, "CVSS_V3": cvss.CVSS3, "CVSS_V4": cvss.CVSS4}.get(kind)
    try:
        return _RATINGS[calculator(vector).severities()[0].lower()] if calculator else None
    except cvss.CVSSError:
        return None
