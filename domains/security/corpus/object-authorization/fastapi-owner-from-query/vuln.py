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


@app.delete("/reports/{report_id}")
def remove(report_id: int, owner_id: int, claims=Depends(caller)):
    with Session(engine) as db:
        report = db.get(Report, report_id)
        if report.owner_id != owner_id:
            raise HTTPException(status_code=403)
        db.delete(report)
        db.commit()
