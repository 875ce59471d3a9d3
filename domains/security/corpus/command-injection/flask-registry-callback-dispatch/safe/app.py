from flask import Flask, request

from actions import ACTIONS

app = Flask(__name__)


@app.post("/printers/<action>")
def perform(action):
    callback = ACTIONS[action]
    return {"status": callback(request.form["printer"])}
