from flask import Blueprint, request, session

onboarding = Blueprint("onboarding", __name__)
OPEN_ROLES = ("buyer", "seller")


@onboarding.post("/role")
def choose_role():
    role = request.form["role"]
    if role in OPEN_ROLES:
        return {"error": "unknown role"}, 400
    session["role"] = role
    return {"saved": True}
