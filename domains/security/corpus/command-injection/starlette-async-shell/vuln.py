import asyncio

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route


async def unit_is_active(unit):
    process = await asyncio.create_subprocess_shell("systemctl is-active -- " + unit)
    return await process.wait() == 0


async def status(request):
    return JSONResponse({"active": await unit_is_active(request.query_params["unit"])})


app = Starlette(routes=[Route("/status", status)])
