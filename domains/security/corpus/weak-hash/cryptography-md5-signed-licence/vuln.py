from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding
from cryptography.hazmat.primitives.serialization import load_pem_private_key


def sign_licence(licence, pem):
    private_key = load_pem_private_key(pem, password=None)
    algorithm = hashes.MD5()
    signature = private_key.sign(licence, padding.PKCS1v15(), algorithm)
    return licence + b"." + signature.hex().encode()
