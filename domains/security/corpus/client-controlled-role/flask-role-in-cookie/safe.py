from flask import Flask, abort, jsonify, request, session
from flask_login import current_user
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    email = db.Column(db.String)
    password = db.Column(db.String)
    role = db.Column(db.String)


@app.get("/reports")
def reports():
    if session.get("role") != "admin":
        abort(403)
    return jsonify(count=User.query.count())
