from bottle import post, request


class Order:
    def __init__(self):
        self.quantity = 1
        self.discount = 0

    def total(self):
        return self.quantity * 1200 - self.discount


@post("/orders")
def place_order():
    order = Order()
    order.__dict__.update(request.json)
    return {"total": order.total()}
