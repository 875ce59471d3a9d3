"""Count things in plain English."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(items: list[str], limit: int | None) -> list[str]:
    if limit is None or len(items) <= limit + 1:
        return items
    return [*items[:limit], f"and {len(items) - limit} more, which --all lists"]
