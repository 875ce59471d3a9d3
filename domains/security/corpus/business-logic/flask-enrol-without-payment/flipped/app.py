from flask import Flask
from flask_login import current_user, login_required

from models import Purchase
from purchases import complete

app = Flask(__name__)


@app.post("/purchases/<int:number>/return")
@login_required
def back_from_checkout(number):
    purchase = Purchase.query.filter_by(id=number, user_id=current_user.id).first_or_404()
    return {"charged": complete(purchase)}
