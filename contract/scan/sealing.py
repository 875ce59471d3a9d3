"""Encrypt what is cached about a file under that file's content.

An entry then tells nothing to one who has the cache and not the file, such as a later job that restores
it in CI. The content itself is the key, since its digest is cached too.
"""

import hashlib
import os
from collections.abc import Iterable
from typing import TypeVar

import msgspec

from contract.target import Target

Value = TypeVar("Value")

NONCE_BYTES = 16


class Sealed(msgspec.Struct, array_like=True, gc=False):
    """Plain data that may quote several files, under the content of them all."""

    paths: list[str]
    data: bytes

    @classmethod
    def of(cls, value: object, target: Target, quoted: Iterable[str]) -> "Sealed":
        paths, encoded = sorted(set(quoted)), msgspec.msgpack.encode(value)
        return cls(paths, seal(encoded, b"".join(map(target.read, paths))))

    def open(self, target: Target, value_type: type[Value]) -> Value:
        encoded = unseal(self.data, b"".join(map(target.read, self.paths)))
        return msgspec.msgpack.decode(encoded, type=value_type)


def seal(value: bytes, content: bytes) -> bytes:
    nonce = os.urandom(NONCE_BYTES)
    return nonce + _crossed(value, nonce + content)


def unseal(sealed: bytes, content: bytes) -> bytes:
    return _crossed(sealed[NONCE_BYTES:], sealed[:NONCE_BYTES] + content)


def _crossed(value: bytes, seed: bytes) -> bytes:
    """SHAKE as a stream cipher: it is in the standard library, so a warm scan imports nothing for it."""
    stream = hashlib.shake_128(seed).digest(len(value))
    return (int.from_bytes(value) ^ int.from_bytes(stream)).to_bytes(len(value))
