from django.db import models


class Advert(models.Model):
    title = models.CharField(max_length=100)
    price = models.IntegerField()
    approved = models.BooleanField(default=False)
