class InvoiceService:
    def __init__(self, repository):
        self.repository = repository

    def outstanding(self, customer):
        rows = self.repository.by_customer(customer.strip())
        return [number for number, paid in rows if not paid]
