import sqlite3

DIRECTIONS = {"asc": "ASC", "desc": "DESC"}


def list_shipments(direction):
    order = DIRECTIONS.get(direction, "ASC")
    connection = sqlite3.connect("freight.db")
    rows = connection.execute("SELECT reference FROM shipments ORDER BY sent_at " + order).fetchall()
    connection.close()
    return {"references": [row[0] for row in rows]}
