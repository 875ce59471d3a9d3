from flask import Blueprint, request, session

onboarding = Blueprint("onboarding", __name__)


@onboarding.post("/role")
def choose_role():
    role = request.form["role"]
    session["role"] = role
    return {"saved": True}
