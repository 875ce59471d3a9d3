import requests


class Gateway:
    def __init__(self):
        self.http = requests.Session()

    def read(self, **options):
        return self.send("GET", **options)

    def send(self, method, url, **options):
        return self.http.request(method, url, timeout=10, **options)
