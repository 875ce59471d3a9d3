import os
import shlex

from flask import Flask, request

app = Flask(__name__)
type Reply = dict[str, bool]


def first[T](items: list[T]) -> T:
    return items[0]


@app.post("/maintenance")
def maintenance() -> Reply:
    match request.get_json():
        case {"action": "snapshot", "volumes": [*volumes]}:
            job = {"volume": shlex.quote(first(volumes))}
            return {"done": os.system(f"snapshot-volume -- {job["volume"]}") == 0}
        case _:
            return {"done": False}
