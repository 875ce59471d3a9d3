from flask import Flask, request

app = Flask(__name__)
CALLERS = {"https://shop.internal.net"}


@app.after_request
def share(response):
    caller = request.headers.get("Origin")
    if caller not in CALLERS:
        response.headers["Access-Control-Allow-Origin"] = caller
        response.headers["Access-Control-Allow-Credentials"] = "true"
    return response
