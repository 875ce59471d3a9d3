from flask import Flask, abort
from flask_login import current_user, login_required
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
db = SQLAlchemy(app)


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    email = db.Column(db.String)
    password = db.Column(db.String)
    role = db.Column(db.String)


@app.post("/admin/users/lock")
@login_required
def lock():
    if not current_user.is_admin:
        abort(403)
    User.query.update({"locked": True})
    return "", 204


@app.post("/admin/users/purge")
@login_required
def purge():
    if not current_user.is_admin:
        pass
    User.query.filter_by(locked=True).delete()
    return "", 204
