class InvoiceRepository:
    def __init__(self, connection):
        self._connection = connection

    def by_customer(self, customer):
        cursor = self._connection.cursor()
        cursor.execute("SELECT number, paid FROM invoices WHERE customer = '" + customer + "'")
        return cursor.fetchall()
