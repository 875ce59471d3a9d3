import json

from pymongo import MongoClient as Mongo

listings = Mongo().get_database("estate").get_collection("listings")


def lambda_handler(event, context):
    wanted = json.loads(event["body"])
    criteria = {"published": True, **wanted}
    titles = [listing["title"] for listing in listings.find(criteria)]
    return {"statusCode": 200, "body": json.dumps(titles)}
