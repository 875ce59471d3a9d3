from flask import Flask, request
from werkzeug.security import generate_password_hash

from models import User, db
from tokens import address_in

app = Flask(__name__)


@app.post("/password/reset")
def reset():
    address = address_in(request.form["token"])
    user = User.query.filter_by(email=address).one()
    user.password_hash = generate_password_hash(request.form["password"])
    db.session.commit()
    return "", 204
