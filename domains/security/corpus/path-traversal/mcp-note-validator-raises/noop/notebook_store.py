import re

FOLDER = "/srv/notes"


def require_slug(title):
    if not re.fullmatch(r"[a-z0-9-]+", title):
        ValueError("A title has only letters, digits and hyphens")


def read_note(title):
    with open(f"{FOLDER}/{title}.md", encoding="utf-8") as note:
        return note.read()
