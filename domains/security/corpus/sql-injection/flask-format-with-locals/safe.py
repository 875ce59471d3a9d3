import sqlite3

from flask import Flask, request

app = Flask(__name__)


@app.get("/parcels")
def parcels():
    town = request.args["town"]
    table = "parcels"
    query = "SELECT code FROM {table} WHERE town = ?".format(**locals())
    return sqlite3.connect("post.db").execute(query, (town,)).fetchall()
