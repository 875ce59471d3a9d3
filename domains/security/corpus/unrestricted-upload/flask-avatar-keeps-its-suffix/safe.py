import uuid
from pathlib import Path

from flask import Flask, request
from flask_login import login_required
from werkzeug.utils import secure_filename

app = Flask(__name__)
SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg"}


@app.post("/avatar")
@login_required
def avatar():
    upload = request.files["image"]
    name = uuid.uuid4().hex + SUFFIXES[upload.mimetype]
    upload.save(Path(app.static_folder) / name)
    return {"url": f"/static/{name}"}
