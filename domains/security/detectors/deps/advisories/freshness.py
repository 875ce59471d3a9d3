"""Say how much advisory data there is, and how old."""

from datetime import date

from contract.wording import count
from domains.security.detectors.deps.advisories.database import Edition
from domains.security.detectors.deps.ecosystems import Ecosystem

DAYS_UNTIL_STALE = 7


def describe(ecosystem: Ecosystem, edition: Edition, day: date) -> str:
    advisories = "1 advisory" if edition.advisories == 1 else f"{edition.advisories:,} advisories"
    # A database's own repository may leave the dates to be filled in when it is published.
    if edition.newest == date.min:
        return f"{ecosystem}: {advisories} of unknown age"
    text = f"{ecosystem}: {advisories} up to {edition.newest}"
    if (age := (day - edition.newest).days) > DAYS_UNTIL_STALE:
        return f"{text}; stale, {count(age, 'day')} old"
    return text
