import logging

from flask import Flask, request

app = Flask(__name__)
logger = logging.getLogger(__name__)


@app.post("/feedback")
def feedback():
    logger.info("Feedback received about %r", request.form["subject"])
    return {"received": True}
