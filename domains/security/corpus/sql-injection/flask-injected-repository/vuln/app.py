import sqlite3

from flask import Flask, jsonify, request

from billing.repository import InvoiceRepository
from billing.service import InvoiceService

app = Flask(__name__)
service = InvoiceService(InvoiceRepository(sqlite3.connect("billing.db", check_same_thread=False)))


@app.get("/invoices")
def invoices():
    return jsonify(service.outstanding(request.args["customer"]))
