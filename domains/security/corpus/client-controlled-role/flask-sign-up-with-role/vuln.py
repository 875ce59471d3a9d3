from flask import Flask, request, session
from flask_login import current_user
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    email = db.Column(db.String)
    password = db.Column(db.String)
    role = db.Column(db.String)


@app.post("/register")
def register():
    role = request.form.get("role", "member")
    db.session.add(User(email=request.form["email"], role=role))
    db.session.commit()
    return "", 201
