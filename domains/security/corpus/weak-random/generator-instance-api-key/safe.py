import random


class KeyIssuer:
    def __init__(self, prefix):
        self.prefix = prefix
        self.generator = random.SystemRandom()

    def issue(self, customer):
        api_key = f"{self.prefix}_{self.generator.getrandbits(192):048x}"
        customer.api_key = api_key
        return api_key
