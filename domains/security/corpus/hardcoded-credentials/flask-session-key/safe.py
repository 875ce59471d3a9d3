import os

from flask import Flask, session

app = Flask(__name__)
app.secret_key = os.environ["SESSION_KEY"]


@app.get("/")
def home():
    return {"user": session.get("user")}
