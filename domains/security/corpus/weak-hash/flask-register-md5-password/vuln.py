import hashlib
import sqlite3

from flask import Flask, request

app = Flask(__name__)


@app.post("/register")
def register():
    password = request.form["password"]
    password_hash = hashlib.md5(password.encode()).hexdigest()
    with sqlite3.connect("accounts.db") as connection:
        connection.execute("INSERT INTO accounts VALUES (?, ?)", (request.form["email"], password_hash))
    return {"registered": True}, 201
