from argon2 import PasswordHasher
from flask import Flask, request

app = Flask(__name__)
users = {}


@app.post("/register")
def register():
    users[request.form["username"]] = {"password": request.form["password"]}
    return "", 201
