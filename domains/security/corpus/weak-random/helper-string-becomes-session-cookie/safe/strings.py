import secrets


def hexadecimal(length):
    bits = secrets.randbits(length * 4)
    return format(bits, f"0{length}x")
