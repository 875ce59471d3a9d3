from flask import Flask, request
from markupsafe import escape

app = Flask(__name__)


@app.get("/search")
def search():
    term = request.args.get("q", "")
    heading = f"<h1>Nothing found for {escape(term)}</h1>"
    return "<main>" + heading + "</main>"
