import os

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def protect_card(key, number):
    block = number.encode().ljust(32)
    nonce = os.urandom(12)
    encryptor = Cipher(algorithms.AES(key), modes.GCM(nonce)).encryptor()
    sealed = encryptor.update(block) + encryptor.finalize()
    return nonce + sealed + encryptor.tag


def stored_form(key, number):
    return {"last_four": number[-4:], "sealed": protect_card(key, number).hex()}
