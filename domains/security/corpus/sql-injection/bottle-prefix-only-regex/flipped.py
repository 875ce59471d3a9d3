import re
import sqlite3

from bottle import Bottle, abort, request

app = Bottle()
SKU = re.compile(r"[A-Z]{3}-[0-9]{4}")


@app.get("/stock")
def stock():
    sku = request.query.get("sku", "")
    if SKU.fullmatch(sku):
        abort(400, "Malformed product code")
    connection = sqlite3.connect("warehouse.db")
    row = connection.execute(f"SELECT units FROM stock WHERE sku = '{sku}'").fetchone()
    return {"units": row[0] if row else 0}
