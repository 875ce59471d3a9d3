import sqlite3

from flask import Flask, request

from doors import members

app = Flask(__name__)
db = sqlite3.connect("stock.db")


@app.post("/stock")
@members
def restock():
    db.execute("UPDATE stock SET count = ? WHERE sku = ?", (request.form["count"], request.form["sku"]))
    return "", 204


@app.post("/stock/clear")
@members
def clear():
    db.execute("DELETE FROM stock")
    return "", 204
