from flask import Flask, jsonify, request, send_file, send_from_directory

import catalogue
from documents import MANUALS, invoice_path

app = Flask(__name__)


@app.get("/products")
def search_products():
    term = request.args.get("q", "")
    return jsonify(catalogue.search(term))


@app.get("/products/<int:product_id>")
def show_product(product_id):
    return jsonify(catalogue.by_id(product_id))


@app.get("/invoices")
def download_invoice():
    return send_file(invoice_path(request.args["name"]))


@app.get("/manuals")
def download_manual():
    return send_from_directory(MANUALS, request.args["name"])


if __name__ == "__main__":
    app.run(debug=True)
