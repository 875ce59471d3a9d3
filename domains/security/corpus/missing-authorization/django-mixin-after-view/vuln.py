from django.contrib.auth.mixins import PermissionRequiredMixin
from django.db import models
from django.urls import path
from django.views.generic import DeleteView


class Tariff(models.Model):
    price = models.IntegerField()


class TariffDelete(DeleteView, PermissionRequiredMixin):
    model = Tariff
    permission_required = "shop.delete_tariff"


urlpatterns = [path("tariffs/<int:pk>/delete/", TariffDelete.as_view())]
