"""Why a page could not be examined."""


class CannotLookError(Exception):
    """The message is the reason alone."""

    def __init__(self, reason: str, remedy: str = "Mend the page, or name other pages.") -> None:
        super().__init__(reason)
        self.remedy = remedy


def first_line(error: Exception) -> str:
    """Of Playwright's message, without the call before it, or the address after it with its credentials."""
    line = str(error).partition("\n")[0]
    return (line.partition(": ")[2] or line).partition(" at http")[0]
