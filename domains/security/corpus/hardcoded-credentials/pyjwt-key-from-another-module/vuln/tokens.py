import jwt as web_tokens

from constants import ISSUER, STAMP


def issue(user_id):
    return web_tokens.encode({"sub": user_id, "iss": ISSUER}, STAMP, algorithm="HS256")
