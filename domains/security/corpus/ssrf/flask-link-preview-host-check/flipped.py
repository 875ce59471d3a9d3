import requests
from flask import Flask, abort, request
from urllib3.util import parse_url

app = Flask(__name__)
PUBLISHERS = {"news.example.com", "blog.example.com"}


@app.get("/preview")
def preview():
    url = request.args["url"]
    if parse_url(url).host in PUBLISHERS:
        abort(400)
    page = requests.get(url, timeout=5, allow_redirects=False)
    return {"status": page.status_code, "length": len(page.content)}
