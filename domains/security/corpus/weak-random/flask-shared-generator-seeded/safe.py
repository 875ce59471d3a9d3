import random

from flask import Flask, request

app = Flask(__name__)


@app.get("/shuffle")
def shuffle():
    tracks = list(range(20))
    generator = random.Random(request.args["order"])
    generator.shuffle(tracks)
    return {"tracks": tracks}
