import io

import requests


def download(name):
    response = requests.get(f"https://transit.example.org/feeds/{name}", timeout=60)
    response.raise_for_status()
    return io.BytesIO(response.content)
