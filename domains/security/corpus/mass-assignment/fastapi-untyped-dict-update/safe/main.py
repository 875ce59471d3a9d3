from fastapi import FastAPI
from pydantic import BaseModel

from members import Member, apply_changes

app = FastAPI()


class Details(BaseModel):
    nickname: str
    city: str


@app.post("/members")
def join(details: Details):
    member = Member()
    apply_changes(member, details.model_dump())
    return {"nickname": member.nickname, "tier": member.tier}
