import sqlite3

from flask import Flask, request
from werkzeug.security import generate_password_hash

app = Flask(__name__)


@app.post("/register")
def register():
    password = request.form["password"]
    password_hash = generate_password_hash(password)
    with sqlite3.connect("accounts.db") as connection:
        connection.execute("INSERT INTO accounts VALUES (?, ?)", (request.form["email"], password_hash))
    return {"registered": True}, 201
