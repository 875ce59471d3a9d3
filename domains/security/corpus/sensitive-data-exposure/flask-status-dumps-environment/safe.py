import os
import platform

from flask import Flask, jsonify

app = Flask(__name__)


@app.get("/status")
def status():
    details = {"python": platform.python_version(), "release": os.environ.get("RELEASE")}
    return jsonify(details)
