from aiohttp import web

routes = web.RouteTableDef()


@routes.get("/switch")
async def switch_locale(request):
    locale = request.query.get("locale", "en")
    raise web.HTTPFound(f"/locales/{locale}/home")


app = web.Application()
app.add_routes(routes)
