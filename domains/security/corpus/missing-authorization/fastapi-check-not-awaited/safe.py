import os

import jwt
from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import OAuth2PasswordBearer
from sqlmodel import Session, SQLModel, create_engine

app = FastAPI()
engine = create_engine(os.environ["DATABASE_URL"])
bearer = OAuth2PasswordBearer(tokenUrl="token")


def caller(token: str = Depends(bearer)):
    return jwt.decode(token, os.environ["JWT_KEY"], algorithms=["HS256"])


class Report(SQLModel, table=True):
    id: int
    owner_id: int
    title: str


async def demand_editor(claims):
    if claims["role"] != "admin":
        raise HTTPException(status_code=403)


@app.delete("/reports/{report_id}")
async def remove(report_id: int, claims=Depends(caller)):
    await demand_editor(claims)
    with Session(engine) as db:
        db.delete(db.get(Report, report_id))
        db.commit()
