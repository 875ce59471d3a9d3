from flask import Flask, request
from lxml import etree

app = Flask(__name__)


@app.post("/orders/xml")
def receive_order():
    parser = etree.XMLParser(resolve_entities=False)
    order = etree.fromstring(request.data, parser)
    return {"reference": order.findtext("reference")}
