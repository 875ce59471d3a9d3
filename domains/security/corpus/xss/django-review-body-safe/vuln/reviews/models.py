from django.db import models


class Review(models.Model):
    stars = models.IntegerField(default=5)
    body = models.TextField()
