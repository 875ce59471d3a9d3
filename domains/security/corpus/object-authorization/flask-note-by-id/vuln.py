from flask import Flask, jsonify
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Note(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.Integer)
    text = db.Column(db.Text)


@app.get("/notes/<int:note_id>")
@login_required
def show(note_id):
    note = Note.query.filter_by(id=note_id).first_or_404()
    return jsonify(text=note.text)
