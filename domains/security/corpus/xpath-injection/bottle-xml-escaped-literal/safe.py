from bottle import get, request
from lxml import etree


@get("/lockers")
def lockers():
    holder = request.query.get("holder", "")
    root = etree.parse("lockers.xml").getroot()
    numbers = root.xpath("//locker[@holder=$holder]/@number", holder=holder)
    return {"numbers": numbers}
