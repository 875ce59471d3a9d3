from Crypto.Cipher import AES
from Crypto.Util.Padding import pad


class RecordVault:
    def __init__(self, key):
        self.key = key

    def encrypt(self, record):
        cipher = AES.new(self.key, AES.MODE_ECB)
        return cipher.encrypt(pad(record, AES.block_size))
