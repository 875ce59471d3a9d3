import hmac
import os


def verify_signature(payload, signature):
    secret = os.environ["WEBHOOK_SECRET"].encode()
    expected = hmac.new(secret, payload, "sha256").hexdigest()
    return hmac.compare_digest(expected, signature)


def accept(payload, headers):
    if not verify_signature(payload, headers["X-Signature"]):
        raise PermissionError("Bad signature")
    return payload
