from flask import Flask, abort, request
from flask_login import current_user, login_required

from models import User, Voucher, db
from vouchers import use_up

app = Flask(__name__)


@app.post("/vouchers/redeem")
@login_required
def redeem():
    voucher = Voucher.query.filter_by(code=str(request.json["code"])).first_or_404()
    if not use_up(voucher):
        abort(409)
    User.query.filter_by(id=current_user.id).update({"balance": User.balance + voucher.value})
    db.session.commit()
    return "", 204
