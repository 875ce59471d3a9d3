import json

import boto3

table = boto3.resource("dynamodb").Table("bookings")


def lambda_handler(event, context):
    try:
        count = table.scan(Select="COUNT")["Count"]
    except Exception:
        return {"statusCode": 500, "body": json.dumps({"error": "Try again later"})}
    return {"statusCode": 200, "body": json.dumps({"bookings": count})}
