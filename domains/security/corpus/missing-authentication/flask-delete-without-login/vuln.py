from flask import Flask, request
from flask_login import login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Note(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.Integer)
    text = db.Column(db.Text)


@app.post("/notes/<int:note_id>")
@login_required
def edit(note_id):
    Note.query.filter_by(id=note_id).update({"text": request.form["text"]})
    return "", 204


@app.delete("/notes/<int:note_id>")
def remove(note_id):
    Note.query.filter_by(id=note_id).delete()
    return "", 204
