from werkzeug.security import check_password_hash
from flask import Flask, redirect, request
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
    user = User.query.filter_by(email=request.form["email"]).first()
    if user is None:
        return "No such user", 401
    if not check_password_hash(user.password, request.form["password"]):
        return "Wrong password", 401
    return redirect("/")
