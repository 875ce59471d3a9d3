import re

from bottle import get, request

VERSION = re.compile(r"v\d+(\.\d+)*(-beta)?")


def version_in(text):
    found = VERSION.search(text)
    return found[0] if found else None


@get("/client")
def client():
    return {"version": version_in(request.query.get("agent", ""))}
