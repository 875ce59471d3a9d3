from flask import Flask
from flask_login import current_user, login_required

from invoices import Invoices

app = Flask(__name__)


@app.get("/invoices")
@login_required
def listing():
    return [invoice.id for invoice in Invoices(current_user.tenant_id).latest()]


@app.get("/invoices/<int:number>")
@login_required
def detail(number):
    invoice = Invoices(current_user.tenant_id).numbered(number)
    return {"customer": invoice.customer, "total": invoice.total}
