import pickle

from flask import Flask

from decoding import decoded_with

app = Flask(__name__)


@app.post("/metrics")
@decoded_with(pickle.loads)
def ingest(points):
    return {"accepted": len(points)}
