import json
import logging

from aiohttp import web

logger = logging.getLogger("client")


async def report(request):
    payload = await request.json()
    message = json.dumps(payload["message"])
    logger.error("Browser reported " + message)
    return web.Response(status=204)


app = web.Application()
app.router.add_post("/client-errors", report)
