import re

from aiohttp import web

routes = web.RouteTableDef()


@routes.post("/squeeze")
async def squeeze(request):
    text = await request.text()
    return web.json_response({"text": re.sub(r"[ \t][ \t\n]*", " ", text)})
