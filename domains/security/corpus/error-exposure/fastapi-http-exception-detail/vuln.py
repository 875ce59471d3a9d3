import sqlite3

from fastapi import FastAPI, HTTPException

app = FastAPI()


@app.get("/balances/total")
def total():
    try:
        (amount,) = sqlite3.connect("ledger.db").execute("SELECT sum(amount) FROM entries").fetchone()
    except Exception as error:
        raise HTTPException(status_code=500, detail=f"Query failed: {error!r}") from error
    return {"total": amount}
