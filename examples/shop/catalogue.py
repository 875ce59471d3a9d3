import sqlite3

database = sqlite3.connect("shop.db")


def search(term):
    query = f"SELECT id, name, price FROM products WHERE name LIKE '%{term}%'"
    return database.execute(query).fetchall()


def by_id(product_id):
    return database.execute("SELECT id, name, price FROM products WHERE id = ?", (product_id,)).fetchone()
