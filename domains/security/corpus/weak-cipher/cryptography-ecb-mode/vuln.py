from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def protect_card(key, number):
    block = number.encode().ljust(32)
    encryptor = Cipher(algorithms.AES(key), modes.ECB()).encryptor()
    sealed = encryptor.update(block) + encryptor.finalize()
    return sealed


def stored_form(key, number):
    return {"last_four": number[-4:], "sealed": protect_card(key, number).hex()}
