from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponseForbidden
from django.shortcuts import redirect
from django.urls import path


class Invoice(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    total = models.IntegerField()


@login_required
def refund_all(request):
    if not request.POST.get("is_staff"):
        return HttpResponseForbidden()
    Invoice.objects.update(total=0)
    return redirect("invoices")


urlpatterns = [path("refund/", refund_all)]
