import logging

from flask import Flask, jsonify

app = Flask(__name__)
logger = logging.getLogger(__name__)


@app.errorhandler(500)
def server_error(error):
    logger.exception("Request failed")
    return jsonify(error="Internal error"), 500
