from django.db import transaction
from django.db.models import F

from billing.models import Account, Payment


@transaction.atomic
def settle(reference):
    payment = Payment.objects.get(reference=reference)
    if payment.settled:
        return
    Account.objects.filter(pk=payment.account_id).update(credits=F("credits") + payment.credits)
    payment.settled = True
    payment.save()
