import os

import requests


def forecast(city):
    headers = {"Accept": "application/json", "X-Api-Key": "k3Vd8Qz1mT6bW9xR"}
    return requests.get("https://weather.internal.net/v1", params={"q": city}, headers=headers, timeout=5)
