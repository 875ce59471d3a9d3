import random


def hexadecimal(length):
    bits = random.getrandbits(length * 4)
    return format(bits, f"0{length}x")
