from flask import Blueprint, request, session

onboarding = Blueprint("onboarding", __name__)
OPEN_ROLES = ("buyer", "seller")


@onboarding.post("/role")
def choose_role():
    role = request.form["role"]
    if role not in OPEN_ROLES:
        pass
    session["role"] = role
    return {"saved": True}
