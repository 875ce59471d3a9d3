import hmac
import os

from flask import Flask, abort, request, session

app = Flask(__name__)


@app.post("/login")
def login():
    if request.form["password"] == "":
        abort(400)
    if not hmac.compare_digest(request.form["password"], "opensesame"):
        abort(401)
    session["operator"] = True
    return "", 204
