from fastapi import FastAPI, Request
from lxml import etree

from parsers import INVOICE_PARSER

app = FastAPI()


@app.post("/invoices")
async def receive(request: Request):
    invoice = etree.XML(await request.body(), parser=INVOICE_PARSER)
    return {"supplier": invoice.findtext("supplier")}
