from flask import Flask

app = Flask(__name__)


@app.after_request
def protect(response):
    response.headers["X-Frame-Options"] = "SAMEORIGIN"
    return response
