from django.conf import settings
from django.db import models


class Workspace(models.Model):
    owner = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    title = models.CharField(max_length=80)
    colour = models.CharField(max_length=20)
    plan = models.CharField(max_length=20, default="free")
