from flask import Flask, redirect, request
from werkzeug.utils import secure_filename

app = Flask(__name__)


@app.post("/pictures")
def add():
    picture = request.files["picture"]
    if picture.filename != "":
        picture.save("static/" + secure_filename(picture.filename))
    return redirect("/")
