import subprocess

from flask import Blueprint, jsonify, request

diagnostics = Blueprint("diagnostics", __name__, url_prefix="/diagnostics")


@diagnostics.post("/ping")
def ping():
    host = request.form["host"]
    result = subprocess.run(f"ping -c 1 -- {host}", shell=True, capture_output=True)
    return jsonify(reachable=result.returncode == 0)
