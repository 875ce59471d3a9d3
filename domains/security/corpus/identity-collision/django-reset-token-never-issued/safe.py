from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponseForbidden
from django.shortcuts import get_object_or_404, redirect
from django.urls import path


class Account(models.Model):
    reset_token = models.TextField(null=True)


def reset(request, pk):
    account = get_object_or_404(Account, pk=pk)
    if request.POST["token"] != account.reset_token:
        return HttpResponseForbidden()
    account.set_password(request.POST["password"])
    account.save()
    return redirect("home")


urlpatterns = [path("reset/<int:pk>/", reset)]
