import sqlite3

from flask import Flask, request

app = Flask(__name__)


@app.post("/guestbook")
def sign():
    with sqlite3.connect("guestbook.db") as connection:
        connection.execute("INSERT INTO entries (message) VALUES (?)", (request.form["message"],))
    return {"signed": True}


@app.get("/guestbook")
def read():
    rows = sqlite3.connect("guestbook.db").execute("SELECT message FROM entries").fetchall()
    items = "".join(f"<li>{row[0]}</li>" for row in rows)
    return f"<ul>{items}</ul>"
