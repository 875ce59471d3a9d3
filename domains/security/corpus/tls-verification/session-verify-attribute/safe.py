import requests


class InventoryClient:
    def __init__(self):
        self.http = requests.Session()
        self.http.verify = True

    def warehouses(self):
        return self.http.get("https://inventory.example.com/warehouses", timeout=10).json()
