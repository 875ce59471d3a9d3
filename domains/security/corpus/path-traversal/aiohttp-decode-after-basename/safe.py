import os.path
from urllib.parse import unquote

from aiohttp import web


async def track(request):
    requested = request.query["track"]
    name = os.path.basename(unquote(requested))
    return web.FileResponse(os.path.join("/srv/audio", name))


app = web.Application()
app.router.add_get("/tracks", track)
