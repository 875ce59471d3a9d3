import os

from flask import Flask, abort, request
from werkzeug.utils import secure_filename

app = Flask(__name__)


@app.post("/avatar")
def avatar():
    upload = request.files["avatar"]
    if upload.filename.endswith((".png", ".jpg")):
        abort(400)
    upload.save(os.path.join("static", secure_filename(upload.filename)))
    return "", 201
