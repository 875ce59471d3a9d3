from django.db import models


class Account(models.Model):
    credits = models.IntegerField(default=0)


class Payment(models.Model):
    reference = models.CharField(max_length=80, unique=True)
    account = models.ForeignKey(Account, on_delete=models.PROTECT)
    credits = models.IntegerField()
    settled = models.BooleanField(default=False)
