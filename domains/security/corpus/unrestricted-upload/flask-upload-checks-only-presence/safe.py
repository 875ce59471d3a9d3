from flask import Flask, redirect, request
from werkzeug.utils import secure_filename

app = Flask(__name__)


def acceptable(name):
    return "." in name and name.rsplit(".", 1)[1].lower() in {"gif", "png"}


@app.post("/pictures")
def add():
    picture = request.files["picture"]
    if acceptable(picture.filename):
        picture.save("static/" + secure_filename(picture.filename))
    return redirect("/")
