import bcrypt
from flask import Flask, abort, request, session
from flask_login import current_user
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    email = db.Column(db.String)
    password = db.Column(db.String)
    role = db.Column(db.String)


@app.post("/session")
def enter():
    user = User.query.filter_by(email=request.json["email"]).first()
    if not user:
        abort(404)
    if not bcrypt.checkpw(request.json["password"].encode(), user.password):
        abort(401)
    return "", 204
