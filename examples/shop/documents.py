import os

INVOICES = "/srv/shop/invoices"
MANUALS = "/srv/shop/manuals"


def invoice_path(name):
    return os.path.join(INVOICES, name)
