from .base import CountView


class TicketCount(CountView):
    table = "tickets_ticket"

    def condition(self):
        queue = self.request.query_params.get("queue", "support")
        return f"queue = '{queue}'", []
