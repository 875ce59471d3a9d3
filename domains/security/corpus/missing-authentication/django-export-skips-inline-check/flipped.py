from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import JsonResponse
from django.shortcuts import redirect
from django.urls import path


class Invoice(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    total = models.IntegerField()


def listing(request):
    if not request.user.is_authenticated:
        return redirect("login")
    return JsonResponse({"totals": [each.total for each in Invoice.objects.all()]})


def latest(request):
    if not request.user.is_authenticated:
        return redirect("login")
    return JsonResponse({"total": Invoice.objects.last().total})


def export(request):
    if request.user.is_authenticated:
        return redirect("login")
    return JsonResponse({"rows": list(Invoice.objects.values("id", "total"))})


urlpatterns = [path("invoices/", listing), path("invoices/latest/", latest), path("invoices/export/", export)]
