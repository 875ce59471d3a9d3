import os

from flask import Flask, session

app = Flask(__name__)
app.secret_key = "correct horse battery"


@app.get("/")
def home():
    return {"user": session.get("user")}
