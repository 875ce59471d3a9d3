from starlette.endpoints import HTTPEndpoint
from starlette.responses import JSONResponse
from starlette.routing import Route


class Preferences(HTTPEndpoint):
    async def put(self, request):
        preferences = await request.json()
        request.session.update({"page_size": int(preferences["page_size"])})
        return JSONResponse({"saved": True})


routes = [Route("/preferences", Preferences)]
