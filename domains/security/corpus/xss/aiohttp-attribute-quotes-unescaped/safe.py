import html

from aiohttp import web

routes = web.RouteTableDef()


@routes.get("/newsletter")
async def newsletter(request):
    email = html.escape(request.query.get("email", ""))
    form = f'<form method="post"><input name="email" value="{email}"></form>'
    return web.Response(text=form, content_type="text/html")


app = web.Application()
app.add_routes(routes)
