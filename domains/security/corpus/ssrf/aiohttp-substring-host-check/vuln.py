import aiohttp
from aiohttp import web


async def image_size(request):
    source = request.query["source"]
    if "images.example.com" not in source:
        raise web.HTTPBadRequest()
    async with aiohttp.ClientSession() as client:
        async with client.get(source, allow_redirects=False) as image:
            return web.json_response({"bytes": len(await image.read())})


app = web.Application()
app.add_routes([web.get("/image-size", image_size)])
