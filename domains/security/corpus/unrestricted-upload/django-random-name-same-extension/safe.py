import os
import uuid

from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path


def store(upload):
    name = uuid.uuid4().hex + ".dat"
    with open(os.path.join("media", name), "wb") as target:
        target.write(upload.read())


def attach(request):
    store(request.FILES["file"])
    return HttpResponse(status=201)


urlpatterns = [path("attach/", attach)]
