from flask import Flask, jsonify, request
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class Note(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.Integer)
    text = db.Column(db.Text)


page_cache = {}


@app.get("/notes")
@login_required
def listing():
    key = (current_user.id, request.args["page"])
    if key not in page_cache:
        page_cache[key] = [note.text for note in Note.query.filter_by(user_id=current_user.id)]
    return jsonify(page_cache[key])
