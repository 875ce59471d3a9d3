import re

QUOTED = re.compile(r'"(?:\\.|[^"])*"')


def leading_string(text):
    """Return the quoted string that the text starts with, or None."""
    found = QUOTED.match(text)
    return found.group() if found else None
