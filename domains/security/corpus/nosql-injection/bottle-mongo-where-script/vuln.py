import pymongo
from bottle import get, request

database = pymongo.MongoClient()["garage"]


@get("/cars/count")
def count_cars():
    make = request.query.get("make", "")
    criteria = {"$where": f"this.make == '{make}'"}
    cars = database["cars"].find(criteria)
    return {"count": len(list(cars))}
