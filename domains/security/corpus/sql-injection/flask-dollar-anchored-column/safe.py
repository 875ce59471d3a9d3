import re
import sqlite3

from flask import Flask, abort, request

app = Flask(__name__)


@app.get("/parcels")
def parcels():
    column = request.args.get("sort", "id")
    if not re.match(r"^[a-z_]+$", column):
        abort(400)
    return sqlite3.connect("depot.db").execute(f"SELECT id FROM parcels ORDER BY {column}").fetchall()
