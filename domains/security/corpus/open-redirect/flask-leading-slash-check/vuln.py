from flask import Flask, redirect, request

app = Flask(__name__)


@app.get("/continue")
def carry_on():
    destination = request.args.get("to", "/")
    if not destination.startswith("/"):
        return redirect("/")
    return redirect(destination)
