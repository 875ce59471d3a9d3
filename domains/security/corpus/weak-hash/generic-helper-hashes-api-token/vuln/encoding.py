import hashlib


def condense(text):
    return hashlib.md5(text.encode("utf-8")).hexdigest()
