import re

from flask import Flask, jsonify, request

app = Flask(__name__)


@app.get("/lead")
def lead():
    found = re.match(r"(\w+\s?)+", request.args["text"])
    return jsonify(lead=found[0] if found else None)
