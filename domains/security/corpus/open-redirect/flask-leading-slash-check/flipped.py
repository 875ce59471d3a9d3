from flask import Flask, redirect, request

app = Flask(__name__)
RETURN_PAGES = {"/", "/basket", "/account"}


@app.get("/continue")
def carry_on():
    destination = request.args.get("to", "/")
    if destination in RETURN_PAGES:
        return redirect("/")
    return redirect(destination)
