import shlex

from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route

from layout import page


async def install_hint(request):
    package = shlex.quote(request.query_params["package"])
    return HTMLResponse(page("Install", f"<code>apt install {package}</code>"))


app = Starlette(routes=[Route("/install", install_hint)])
