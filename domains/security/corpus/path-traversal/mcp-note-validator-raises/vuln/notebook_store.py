FOLDER = "/srv/notes"


def read_note(title):
    with open(f"{FOLDER}/{title}.md", encoding="utf-8") as note:
        return note.read()
