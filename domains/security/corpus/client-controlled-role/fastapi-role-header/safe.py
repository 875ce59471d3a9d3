import os

import jwt
from fastapi import Depends, FastAPI, Header, HTTPException
from fastapi.security import OAuth2PasswordBearer
from sqlmodel import create_engine

app = FastAPI()
engine = create_engine(os.environ["DATABASE_URL"])
bearer = OAuth2PasswordBearer(tokenUrl="token")


def caller(token: str = Depends(bearer)):
    return jwt.decode(token, os.environ["JWT_KEY"], algorithms=["HS256"])


def editor(claims=Depends(caller)):
    if claims["role"] != "admin":
        raise HTTPException(status_code=403)


@app.get("/settings", dependencies=[Depends(editor)])
def settings():
    return {"debug": False}
