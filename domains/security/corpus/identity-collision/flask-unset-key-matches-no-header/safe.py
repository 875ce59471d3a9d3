import os

from flask import Flask, abort, request
from flask_login import current_user
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Note(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.Integer)
    text = db.Column(db.Text)


@app.post("/internal/purge")
def purge():
    expected = os.environ.get("INTERNAL_KEY")
    if not expected:
        abort(503)
    if request.headers.get("X-Api-Key") != expected:
        abort(401)
    Note.query.delete()
    return "", 204
