from lxml import etree
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

EMPLOYEES = etree.parse("employees.xml")


async def column(request):
    field = request.query_params.get("field", "name")
    return JSONResponse(EMPLOYEES.xpath(f"/employees/employee/{field}/text()"))


app = Starlette(routes=[Route("/employees", column)])
