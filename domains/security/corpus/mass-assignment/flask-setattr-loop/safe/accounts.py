from flask import Blueprint, request, session

from models import Account, db

accounts = Blueprint("accounts", __name__)
EDITABLE = {"nickname", "city"}


@accounts.patch("/account")
def edit():
    account = db.get_or_404(Account, session["account_id"])
    for field, value in request.get_json().items():
        if field not in EDITABLE:
            continue
        setattr(account, field, value)
    db.session.commit()
    return {"saved": True}
