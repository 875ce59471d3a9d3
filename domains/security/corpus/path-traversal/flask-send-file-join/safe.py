from flask import Flask, request, send_from_directory

app = Flask(__name__)
MANUALS = "/srv/manuals"


@app.get("/manuals")
def manual():
    name = request.args["name"]
    return send_from_directory(MANUALS, name, as_attachment=True)
