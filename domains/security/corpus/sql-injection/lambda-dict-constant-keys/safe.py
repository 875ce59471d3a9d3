import json

import pymysql

connection = pymysql.connect(read_default_file="/opt/mysql.cnf")


def lambda_handler(event, context):
    store = event["queryStringParameters"]["store"]
    lookup = {"label": store, "number": int(store) if store.isdecimal() else 0}
    with connection.cursor() as cursor:
        cursor.execute("SELECT sum(units) FROM stock WHERE store_id = " + str(lookup["number"]))
        (units,) = cursor.fetchone()
    body = json.dumps({"store": lookup["label"], "units": int(units or 0)})
    return {"statusCode": 200, "headers": {"Content-Type": "application/json"}, "body": body}
