import hashlib

from flask import Flask, abort, redirect, request
from flask_login import current_user
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    email = db.Column(db.String)
    password = db.Column(db.String)
    role = db.Column(db.String)


@app.post("/login")
def login():
    typed = request.form["password"].encode()
    digest = hashlib.pbkdf2_hmac("sha512", typed, request.form["email"].encode(), 600_000).hex()
    if not User.query.filter_by(email=request.form["email"], password=digest).first():
        abort(401)
    return redirect("/")
