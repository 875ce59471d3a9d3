import os

from flask import Flask, request, send_file

app = Flask(__name__)
MANUALS = "/srv/manuals"


@app.get("/manuals")
def manual():
    name = request.args["name"]
    return send_file(os.path.join(MANUALS, name), as_attachment=True)
