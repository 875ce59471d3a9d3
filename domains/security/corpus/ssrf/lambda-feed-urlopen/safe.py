import json
from urllib import request as fetcher

FEEDS = {"rates": "https://feeds.example.com/rates", "news": "https://feeds.example.com/news"}


def lambda_handler(event, context):
    feed = json.loads(event["body"])["feed"]
    outgoing = fetcher.Request(FEEDS[feed], headers={"Accept": "application/xml"})
    with fetcher.urlopen(outgoing, timeout=5) as response:
        size = len(response.read())
    return {"statusCode": 200, "body": json.dumps({"bytes": size})}
