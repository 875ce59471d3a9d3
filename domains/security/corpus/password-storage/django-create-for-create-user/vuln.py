from django.contrib.auth.models import User
from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path


def sign_up(request):
    User.objects.create(username=request.POST["username"], password=request.POST["password"])
    return redirect("login")


urlpatterns = [path("signup/", sign_up)]
