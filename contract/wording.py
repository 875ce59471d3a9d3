"""Count things in plain English."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(items: list[str], limit: int | None) -> list[str]:
    if limit is None or len(items) <= limit + 1:
        return items
    return [*items[:limit], f"and {len(items) - limit} more, which --all lists"]


def first_few(names: list[str], limit: int = 5) -> str:
    more = len(names) - limit
    return ", ".join(names[:limit]) + (f" and {more} more" if more > 0 else "")
