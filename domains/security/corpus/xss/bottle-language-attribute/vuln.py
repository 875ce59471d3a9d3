from bottle import request, route


@route("/welcome")
def welcome():
    language = request.query.get("lang", "en")
    head = f'<!doctype html><html lang="{language}"><title>Welcome</title>'
    body = "<h1>Welcome</h1>"
    footer = "<footer>Open daily from nine</footer></html>"
    return head + body + footer
