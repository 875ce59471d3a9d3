"""The day, which is UTC's, so that an expiry falls at one moment for a whole team."""

from datetime import UTC, date, datetime


def today() -> date:
    return datetime.now(UTC).date()
