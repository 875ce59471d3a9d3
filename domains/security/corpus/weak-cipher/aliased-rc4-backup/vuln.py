import zlib

from Cryptodome.Cipher import ARC4 as stream_cipher


def pack_backup(key, tables):
    content = zlib.compress(b"\n".join(tables))
    cipher = stream_cipher.new(key=key)
    sealed = cipher.encrypt(content)
    return sealed
