from notes.models import Note


def copy_into(notebook, note_id):
    original = Note.objects.get(pk=note_id, notebook__owner=notebook.owner)
    return Note.objects.create(notebook=notebook, text=original.text)
