from Crypto.PublicKey import RSA


class Tenant:
    def __init__(self, name):
        self.name = name
        self.signing_key = None

    def rotate(self):
        self.signing_key = RSA.generate(2048)
        return self.signing_key.public_key().export_key()
