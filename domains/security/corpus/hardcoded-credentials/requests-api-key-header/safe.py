import os

import requests


def forecast(city):
    headers = {"Accept": "application/json", "X-Api-Key": os.environ["WEATHER_KEY"]}
    return requests.get("https://weather.internal.net/v1", params={"q": city}, headers=headers, timeout=5)
