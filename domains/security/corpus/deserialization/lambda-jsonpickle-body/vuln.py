import json

import jsonpickle


def restore(document):
    return jsonpickle.decode(document)


def lambda_handler(event, context):
    itinerary = restore(event["body"])
    return {"statusCode": 200, "body": json.dumps({"legs": len(itinerary["legs"])})}
