import json
import traceback

import boto3

table = boto3.resource("dynamodb").Table("bookings")


def lambda_handler(event, context):
    try:
        count = table.scan(Select="COUNT")["Count"]
    except Exception:
        return {"statusCode": 500, "body": json.dumps({"error": traceback.format_exc()})}
    return {"statusCode": 200, "body": json.dumps({"bookings": count})}
