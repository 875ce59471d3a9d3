from aiohttp import web

routes = web.RouteTableDef()


@routes.post("/articles/search")
async def search(request):
    body = await request.json()
    tags = [tag.lower() for tag in body["tags"]]
    slots = ", ".join(f"${position + 1}" for position in range(len(tags)))
    async with request.app["pool"].acquire() as connection:
        rows = await connection.fetch(f"SELECT title FROM articles WHERE tag IN ({slots})", *tags)
    return web.json_response([row["title"] for row in rows])


app = web.Application()
app.add_routes(routes)
