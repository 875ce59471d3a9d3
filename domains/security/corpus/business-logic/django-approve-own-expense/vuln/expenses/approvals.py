from expenses.models import Claim


def countersign(pk, user):
    pending = Claim.objects.filter(pk=pk, payable=False)
    return pending.update(second_signer=user, payable=True) == 1
