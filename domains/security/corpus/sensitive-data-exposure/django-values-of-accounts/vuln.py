from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path


class Member(models.Model):
    name = models.TextField()
    password_hash = models.TextField()


@login_required
def members(request):
    return JsonResponse({"members": list(Member.objects.values())})


urlpatterns = [path("members/", members)]
