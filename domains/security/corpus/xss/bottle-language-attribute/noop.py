from bottle import request, route

LANGUAGES = ("en", "de", "fr")


@route("/welcome")
def welcome():
    language = request.query.get("lang", "en")
    if language not in LANGUAGES:
        pass
    head = f'<!doctype html><html lang="{language}"><title>Welcome</title>'
    body = "<h1>Welcome</h1>"
    footer = "<footer>Open daily from nine</footer></html>"
    return head + body + footer
