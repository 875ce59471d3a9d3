from lxml import etree
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

EMPLOYEES = etree.parse("employees.xml")
PUBLIC_FIELDS = {"name", "office"}


async def column(request):
    field = request.query_params.get("field", "name")
    if field in PUBLIC_FIELDS:
        return JSONResponse({"error": "unknown field"}, status_code=400)
    return JSONResponse(EMPLOYEES.xpath(f"/employees/employee/{field}/text()"))


app = Starlette(routes=[Route("/employees", column)])
