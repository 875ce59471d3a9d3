import hashlib
import os
import sqlite3

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect("app.db")


def digest(text, salt):
    return hashlib.sha256(salt + text.encode()).hexdigest()


@app.post("/register")
def register():
    salt = os.urandom(16)
    row = request.form["username"], salt, digest(request.form["password"], salt)
    db.execute("INSERT INTO users (username, salt, digest) VALUES (?, ?, ?)", row)
    return "", 201
