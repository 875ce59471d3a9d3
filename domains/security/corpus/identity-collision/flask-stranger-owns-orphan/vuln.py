from flask import Flask, abort, request, session
from flask_login import current_user
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Note(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.Integer)
    text = db.Column(db.Text)


@app.post("/notes/clear")
def clear():
    if session.get("user_id") != request.form.get("user_id"):
        abort(403)
    Note.query.filter_by(user_id=request.form.get("user_id")).delete()
    return "", 204
