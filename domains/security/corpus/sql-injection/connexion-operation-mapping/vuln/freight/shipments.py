import sqlite3


def list_shipments(direction):
    order = direction.upper()
    connection = sqlite3.connect("freight.db")
    rows = connection.execute("SELECT reference FROM shipments ORDER BY sent_at " + order).fetchall()
    connection.close()
    return {"references": [row[0] for row in rows]}
