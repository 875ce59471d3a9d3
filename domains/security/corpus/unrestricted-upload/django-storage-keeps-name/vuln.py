import uuid

from django.core.files.storage import default_storage
from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path


def attach(request):
    upload = request.FILES["file"]
    default_storage.save(upload.name, upload)
    return HttpResponse(status=201)


urlpatterns = [path("attach/", attach)]
