"""Encrypt what is cached about a file under that file's content.

An entry then tells nothing to one who has the cache and not the file, such as a later job that restores
it in CI. The content itself is the key, since its digest is cached too.
"""

import hashlib
import os

NONCE_BYTES = 16


def seal(value: bytes, content: bytes) -> bytes:
    nonce = os.urandom(NONCE_BYTES)
    return nonce + _crossed(value, nonce + content)


def unseal(sealed: bytes, content: bytes) -> bytes:
    return _crossed(sealed[NONCE_BYTES:], sealed[:NONCE_BYTES] + content)


def _crossed(value: bytes, seed: bytes) -> bytes:
    """SHAKE as a stream cipher: it is in the standard library, so a warm scan imports nothing for it."""
    stream = hashlib.shake_128(seed).digest(len(value))
    return (int.from_bytes(value) ^ int.from_bytes(stream)).to_bytes(len(value))
