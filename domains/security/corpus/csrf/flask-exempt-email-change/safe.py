from flask_wtf import CSRFProtect
from flask import Flask, redirect, request
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    email = db.Column(db.String)
    password = db.Column(db.String)
    role = db.Column(db.String)


csrf = CSRFProtect(app)


@app.post("/email")
@login_required
def change_email():
    User.query.filter_by(id=current_user.id).update({"email": request.form["email"]})
    return redirect("/")
