from fastapi import Depends
from fastapi.security import OAuth2PasswordBearer
from jose import jwt

bearer = OAuth2PasswordBearer(tokenUrl="sign-in")


def current_account(token: str = Depends(bearer)):
    claims = jwt.get_unverified_claims(token)
    return claims["sub"]
