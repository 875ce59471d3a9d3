from django.conf import settings
from django.db import models


class Claim(models.Model):
    claimant = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="claims")
    second_signer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    cents = models.PositiveIntegerField()
    payable = models.BooleanField(default=False)
