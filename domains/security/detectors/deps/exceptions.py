"""Apply a project's exceptions, and account for each."""

from collections.abc import Iterator, Sequence
from datetime import date

from domains.security.detectors.deps.advisories.advisory import Flaw
from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.settings import AdvisoryException


class Exceptions:
    def __init__(self, entries: Sequence[AdvisoryException], today: date) -> None:
        self._entries = entries
        self._today = today
        self._matched: set[AdvisoryException] = set()

    def excuse(self, ecosystem: Ecosystem, package: str, flaw: Flaw) -> bool:
        names = {name.upper() for name in flaw.names}
        matching = [
            entry
            for entry in self._entries
            if entry.advisory.upper() in names
            and ecosystem.normalise(entry.package or package) == ecosystem.normalise(package)
        ]
        self._matched.update(matching)
        return not all(map(self._has_expired, matching))

    def notes(self, *, saw_everything: bool) -> Iterator[str]:
        for entry in self._entries:
            subject = f"{entry.advisory} in {entry.package}" if entry.package else entry.advisory
            if entry not in self._matched:
                if saw_everything:
                    yield f"The exception for {subject} matches nothing; remove it."
            elif self._has_expired(entry):
                yield f"The exception for {subject} expired after {entry.until}."
            else:
                yield f"{subject} is excepted{f' until {entry.until}' if entry.until else ''}: {entry.reason}"

    def _has_expired(self, entry: AdvisoryException) -> bool:
        return entry.until is not None and entry.until < self._today
