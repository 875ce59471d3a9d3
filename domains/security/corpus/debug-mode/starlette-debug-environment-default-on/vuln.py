import os

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route


async def opening_hours(request):
    return JSONResponse({"opens": "09:00", "closes": "17:00"})


routes = [Route("/hours", opening_hours)]
app = Starlette(debug=os.getenv("APP_DEBUG", "true") == "true", routes=routes)
