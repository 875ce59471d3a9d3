from flask_wtf import CSRFProtect
from flask import Flask, redirect
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Note(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.Integer)
    text = db.Column(db.Text)


CSRFProtect(app)


@app.post("/notes/<int:note_id>/delete")
@login_required
def remove(note_id):
    Note.query.filter_by(id=note_id, user_id=current_user.id).delete()
    return redirect("/")
