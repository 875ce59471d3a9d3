from aiohttp import web

from failures import describe


@web.middleware
async def catch_failures(request, handler):
    try:
        return await handler(request)
    except web.HTTPException:
        raise
    except Exception as error:
        return web.json_response(describe(error), status=500)


app = web.Application(middlewares=[catch_failures])
