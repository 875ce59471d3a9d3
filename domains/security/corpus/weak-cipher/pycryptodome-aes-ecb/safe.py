from Crypto.Cipher import AES


class RecordVault:
    def __init__(self, key):
        self.key = key

    def encrypt(self, record):
        cipher = AES.new(self.key, AES.MODE_GCM)
        return cipher.nonce + cipher.encrypt(record) + cipher.digest()
