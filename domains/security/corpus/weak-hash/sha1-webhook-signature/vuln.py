import hashlib
import hmac
import os


def verify_signature(payload, signature):
    secret = os.environ["WEBHOOK_SECRET"].encode()
    expected = hashlib.sha1(secret + payload).hexdigest()
    return hmac.compare_digest(expected, signature)


def accept(payload, headers):
    if not verify_signature(payload, headers["X-Signature"]):
        raise PermissionError("Bad signature")
    return payload
