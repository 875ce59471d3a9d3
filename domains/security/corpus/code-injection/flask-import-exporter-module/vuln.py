import importlib

from flask import Flask, request

app = Flask(__name__)


@app.post("/exports")
def export():
    name = request.args["exporter"]
    exporter = importlib.import_module(name)
    return {"rows": exporter.export_all()}
