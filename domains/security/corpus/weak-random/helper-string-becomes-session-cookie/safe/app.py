from flask import Flask, jsonify

from strings import hexadecimal

app = Flask(__name__)


@app.post("/visits")
def begin_visit():
    response = jsonify(started=True)
    response.set_cookie("session_id", hexadecimal(32), secure=True, httponly=True, samesite="Lax")
    return response
