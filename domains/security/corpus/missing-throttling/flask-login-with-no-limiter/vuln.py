from flask_limiter import Limiter
from werkzeug.security import check_password_hash
from flask import Flask, abort, redirect, request, session
from flask_login import current_user
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    email = db.Column(db.String)
    password = db.Column(db.String)
    role = db.Column(db.String)


limiter = Limiter(lambda: request.remote_addr, app=app)


@app.post("/login")
def login():
    user = User.query.filter_by(email=request.form["email"]).first()
    if not user or not check_password_hash(user.password, request.form["password"]):
        abort(401)
    session["user_id"] = user.id
    return redirect("/")
