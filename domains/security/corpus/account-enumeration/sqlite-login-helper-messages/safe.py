import sqlite3

import bcrypt
from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("app.db")


def attempt(username, password):
    row = db.execute("SELECT digest FROM users WHERE username = ?", (username,)).fetchone()
    if row is None:
        return "Login failed"
    return "Welcome back" if bcrypt.checkpw(password.encode(), row[0]) else "Login failed"


@app.post("/login")
def login():
    return attempt(request.form["username"], request.form["password"])
