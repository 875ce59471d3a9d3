import shutil

from bottle import post, request


def with_retries(operation, attempts=3):
    for _ in range(attempts):
        try:
            operation()
        except OSError:
            continue
        return True
    return False


@post("/previews/discard")
def discard():
    preview = request.forms.get("preview")

    def remove():
        shutil.rmtree(f"/srv/previews/{preview}")

    return {"removed": with_retries(remove)}
