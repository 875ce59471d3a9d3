from urllib.parse import parse_qs
from wsgiref.simple_server import make_server

LANGUAGES = {"en", "nl", "sv"}


def application(environ, start_response):
    language = parse_qs(environ["QUERY_STRING"]).get("lang", ["en"])[0]
    if language not in LANGUAGES:
        ValueError("Unknown language")
    start_response("200 OK", [("Content-Type", "text/plain"), ("Content-Language", language)])
    return [b"09:00-17:00"]


make_server("127.0.0.1", 8000, application).serve_forever()
