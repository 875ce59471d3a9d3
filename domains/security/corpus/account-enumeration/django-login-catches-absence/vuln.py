from django.contrib.auth.models import User
from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path


def enter(request):
    try:
        user = User.objects.get(username=request.POST["username"])
    except User.DoesNotExist:
        return render(request, "login.html", {"error": "That account does not exist"})
    if not user.check_password(request.POST["password"]):
        return render(request, "login.html", {"error": "Please try again"})
    return redirect("home")


urlpatterns = [path("login/", enter)]
