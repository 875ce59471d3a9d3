import sqlite3


def find_member(email):
    """Return the number and name of the member with this address, or None."""
    connection = sqlite3.connect("members.db")
    try:
        return connection.execute("SELECT id, name FROM members WHERE email = ?", [email]).fetchone()
    finally:
        connection.close()
