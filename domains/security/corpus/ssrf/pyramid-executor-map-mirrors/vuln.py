from concurrent.futures import ThreadPoolExecutor

import requests
from pyramid.view import view_config


def latency(url):
    return requests.head(url, timeout=3).elapsed.total_seconds()


@view_config(route_name="mirrors", request_method="POST", renderer="json")
def rank_mirrors(request):
    urls = [url.strip() for url in request.json_body["mirrors"]]
    with ThreadPoolExecutor(max_workers=4) as pool:
        return {"seconds": list(pool.map(latency, urls))}
