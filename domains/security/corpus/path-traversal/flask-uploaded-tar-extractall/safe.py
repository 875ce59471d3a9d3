import tarfile
import tempfile

from flask import Flask, request

app = Flask(__name__)


@app.post("/themes")
def install_theme():
    destination = tempfile.mkdtemp(dir="/srv/themes")
    with tarfile.open(fileobj=request.files["theme"].stream) as bundle:
        bundle.extractall(destination, filter="data")
    return {"installed": True}, 201
