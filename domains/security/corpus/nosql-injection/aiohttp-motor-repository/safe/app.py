from aiohttp import web
from motor.motor_asyncio import AsyncIOMotorClient

from bookings import Bookings

bookings = Bookings(AsyncIOMotorClient().clinic.bookings)


async def cancel(request):
    reference = (await request.json())["reference"]
    if not isinstance(reference, str):
        raise web.HTTPBadRequest()
    return web.json_response({"cancelled": await bookings.cancel(reference)})


app = web.Application()
app.router.add_post("/bookings/cancel", cancel)
