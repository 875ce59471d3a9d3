import random

from flask import Flask, request

app = Flask(__name__)


@app.get("/shuffle")
def shuffle():
    tracks = list(range(20))
    random.seed(request.args["order"])
    random.shuffle(tracks)
    return {"tracks": tracks}
