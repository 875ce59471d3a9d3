import json


def restore(document):
    return json.loads(document)


def lambda_handler(event, context):
    itinerary = restore(event["body"])
    return {"statusCode": 200, "body": json.dumps({"legs": len(itinerary["legs"])})}
