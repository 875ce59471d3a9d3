from django.contrib.auth import authenticate, login
from django_ratelimit.decorators import ratelimit
from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path


@ratelimit(key="ip", rate="5/m")
def enter(request):
    user = authenticate(request, username=request.POST["username"], password=request.POST["password"])
    if user is None:
        return render(request, "login.html")
    login(request, user)
    return redirect("home")


urlpatterns = [path("login/", enter)]
