class Bookings:
    def __init__(self, collection):
        self.collection = collection

    async def cancel(self, reference):
        result = await self.collection.delete_many({"reference": reference})
        return result.deleted_count
