import base64
import json

from flask import Flask, request

app = Flask(__name__)


@app.get("/basket/size")
def basket_size():
    raw = base64.urlsafe_b64decode(request.cookies["basket"])
    basket = json.loads(raw)
    return {"items": len(basket)}
