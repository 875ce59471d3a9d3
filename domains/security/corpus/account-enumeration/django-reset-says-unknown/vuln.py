from django.contrib.auth.models import User
from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path


def forgot(request):
    user = User.objects.filter(email=request.POST["email"]).first()
    if user is None:
        return HttpResponse("Address not found")
    user.email_user("Reset", "Follow the link")
    return HttpResponse("Look in your inbox")


urlpatterns = [path("forgot/", forgot)]
