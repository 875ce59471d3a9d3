import base64
import pickle

from flask import Flask, request

app = Flask(__name__)


@app.get("/basket/size")
def basket_size():
    raw = base64.urlsafe_b64decode(request.cookies["basket"])
    basket = pickle.loads(raw)
    return {"items": len(basket)}
