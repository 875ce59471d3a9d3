import os

from fastapi import Depends
from fastapi.security import OAuth2PasswordBearer
from jose import jwt

bearer = OAuth2PasswordBearer(tokenUrl="sign-in")


def current_account(token: str = Depends(bearer)):
    claims = jwt.decode(token, os.environ["JWT_PUBLIC_KEY"], algorithms=["RS256"])
    return claims["sub"]
