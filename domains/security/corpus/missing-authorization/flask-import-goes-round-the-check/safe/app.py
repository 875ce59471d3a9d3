from flask import Flask, request
from flask_login import current_user, login_required

import teams

app = Flask(__name__)


@app.post("/teams/<team>/members")
@login_required
def add_member(team):
    teams.grant(current_user, team, request.json["email"], request.json["role"])
    return "", 204


@app.post("/teams/<team>/import")
@login_required
def import_members(team):
    teams.import_members(current_user, team, request.json["rows"])
    return "", 204
