from flask import Blueprint, request

import visitor

branches = Blueprint("branches", __name__)


@branches.post("/branch")
def choose_branch():
    visitor.remember("branch_id", request.args.get("branch"))
    return {"saved": True}
