import zlib

from Cryptodome.Cipher import ChaCha20_Poly1305 as stream_cipher


def pack_backup(key, tables):
    content = zlib.compress(b"\n".join(tables))
    cipher = stream_cipher.new(key=key)
    sealed = cipher.encrypt(content)
    return cipher.nonce + sealed + cipher.digest()
