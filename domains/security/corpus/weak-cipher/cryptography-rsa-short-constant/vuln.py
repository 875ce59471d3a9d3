from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

MODULUS_BITS = 1024


def enrol_device():
    private_key = rsa.generate_private_key(public_exponent=65537, key_size=MODULUS_BITS)
    public = private_key.public_key().public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH)
    return private_key, public
