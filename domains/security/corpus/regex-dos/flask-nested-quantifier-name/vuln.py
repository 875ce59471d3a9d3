import re

from flask import Flask, request

app = Flask(__name__)


@app.post("/names/check")
def check_name():
    name = request.form["name"]
    valid = re.match(r"^([A-Za-z]+ ?)+$", name) is not None
    return {"valid": valid}
