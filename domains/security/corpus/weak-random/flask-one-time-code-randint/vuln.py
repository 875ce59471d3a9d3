from random import randrange

from flask import Flask, session
from redis import Redis

app = Flask(__name__)
store = Redis()


@app.post("/sign-in/code")
def issue_code():
    otp = randrange(1_000_000)
    store.setex(f"otp:{session['account_id']}", 300, f"{otp:06d}")
    return {"issued": True}
