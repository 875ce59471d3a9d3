from django.contrib.auth.decorators import login_required, permission_required
from django.db import models
from django.http import HttpResponse, HttpResponseForbidden
from django.shortcuts import get_object_or_404
from django.urls import path


class Invoice(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    total = models.IntegerField()


def can_manage(user):
    return user.is_staff


@login_required
def void_all(request):
    if not can_manage(request.user):
        return HttpResponseForbidden()
    Invoice.objects.update(total=0)
    return HttpResponse()


@permission_required("billing.change_invoice")
def raise_all(request):
    Invoice.objects.update(total=100)
    return HttpResponse()


@permission_required("billing.delete_invoice")
def drop_all(request):
    Invoice.objects.all().delete()
    return HttpResponse()


urlpatterns = [path("admin/void/", void_all), path("admin/raise/", raise_all), path("admin/drop/", drop_all)]
