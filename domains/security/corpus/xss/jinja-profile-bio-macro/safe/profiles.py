from flask import Blueprint, render_template, request

from models import Profile, db

profiles = Blueprint("profiles", __name__)


@profiles.post("/profiles")
def create():
    db.session.add(Profile(bio=request.form["bio"]))
    db.session.commit()
    return {"created": True}, 201


@profiles.get("/profiles/<int:number>")
def show(number):
    return render_template("profile.html", profile=Profile.query.get_or_404(number))
