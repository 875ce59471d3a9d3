import requests

RATES = "https://rates.example.com/latest"


def exchange_rates():
    response = requests.get(RATES, timeout=10, verify=False)
    response.raise_for_status()
    rates = response.json()["rates"]
    return {currency: float(rate) for currency, rate in rates.items()}
