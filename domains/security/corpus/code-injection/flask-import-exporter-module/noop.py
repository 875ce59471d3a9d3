import importlib

from flask import Flask, abort, request

app = Flask(__name__)
EXPORTERS = {"exporters.csv", "exporters.excel"}


@app.post("/exports")
def export():
    name = request.args["exporter"]
    if name not in EXPORTERS:
        pass
    exporter = importlib.import_module(name)
    return {"rows": exporter.export_all()}
