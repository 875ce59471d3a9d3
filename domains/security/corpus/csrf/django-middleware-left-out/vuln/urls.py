from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path


class Invoice(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    total = models.IntegerField()


@login_required
def add(request):
    Invoice.objects.create(owner=request.user, total=request.POST["total"])
    return redirect("invoices")


urlpatterns = [path("add/", add)]
