from flask import Flask, redirect, request
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Note(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.Integer)
    text = db.Column(db.Text)


@app.post("/notes")
@login_required
def add():
    db.session.add(Note(user_id=current_user.id, text=request.form["text"]))
    db.session.commit()
    return redirect("/")
