import ast
import statistics

from flask import Flask, request

app = Flask(__name__)


@app.post("/readings/mean")
def mean_reading():
    readings = ast.literal_eval(request.form["readings"])
    return {"mean": statistics.fmean(readings)}
