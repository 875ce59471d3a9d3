from flask import Flask, request

app = Flask(__name__)


@app.get("/search")
def search():
    term = request.args.get("q", "")
    heading = f"<h1>Nothing found for {term}</h1>"
    return "<main>" + heading + "</main>"
