from models import Invoice


class Invoices:
    def __init__(self, tenant_id):
        self.tenant_id = tenant_id

    def latest(self):
        return Invoice.query.filter_by(tenant_id=self.tenant_id).limit(50).all()

    def numbered(self, number):
        return Invoice.query.filter_by(id=number, tenant_id=self.tenant_id).first_or_404()
