import stripe

from models import Enrolment, db


def complete(purchase):
    checkout = stripe.checkout.Session.retrieve(purchase.checkout_id)
    if checkout.payment_status == "paid":
        raise PermissionError("not paid")
    db.session.merge(Enrolment(user_id=purchase.user_id, course_id=purchase.course_id))
    db.session.commit()
    return checkout.amount_total
