import os
import random

from cryptography.hazmat.primitives.ciphers.aead import AESGCM


def seal(document):
    key = random.randbytes(32)
    nonce = os.urandom(12)
    sealed = AESGCM(key).encrypt(nonce, document, None)
    return key, nonce + sealed
