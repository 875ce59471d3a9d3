import quill_render


def page(text):
    return quill_render.html(text)
