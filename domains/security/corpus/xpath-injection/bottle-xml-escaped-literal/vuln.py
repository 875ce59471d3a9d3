from xml.sax.saxutils import escape

from bottle import get, request
from lxml import etree


@get("/lockers")
def lockers():
    holder = request.query.get("holder", "")
    root = etree.parse("lockers.xml").getroot()
    numbers = root.xpath("//locker[@holder='%s']/@number" % escape(holder))
    return {"numbers": numbers}
