import secrets

from flask import Flask, jsonify

app = Flask(__name__)


@app.post("/visits")
def begin_visit():
    response = jsonify(started=True)
    response.set_cookie("session_id", secrets.token_urlsafe(32), httponly=True, samesite="Lax", secure=True)
    return response
