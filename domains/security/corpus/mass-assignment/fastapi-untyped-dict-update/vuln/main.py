from fastapi import FastAPI

from members import Member, apply_changes

app = FastAPI()


@app.post("/members")
def join(details: dict):
    member = Member()
    apply_changes(member, details)
    return {"nickname": member.nickname, "tier": member.tier}
