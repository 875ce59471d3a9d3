import os

from flask import Flask

app = Flask(__name__)


@app.get("/health")
def health():
    return {"healthy": True}


if __name__ == "__main__":
    app.run(host="0.0.0.0", port=8000, debug=os.environ.get("APP_DEBUG") == "1")
