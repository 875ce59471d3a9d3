from django.db import models
from django.urls import path
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAdminUser, IsAuthenticated
from rest_framework.response import Response


class Entry(models.Model):
    closed = models.BooleanField()


@api_view(["POST"])
@permission_classes([IsAdminUser])
def close(request):
    return Response(Entry.objects.update(closed=True))


@api_view(["POST"])
@permission_classes([IsAdminUser])
def reopen(request):
    return Response(Entry.objects.update(closed=False))


@api_view(["POST"])
@permission_classes([IsAuthenticated])
def wipe(request):
    return Response(Entry.objects.all().delete())


urlpatterns = [path("ledger/close/", close), path("ledger/reopen/", reopen), path("ledger/wipe/", wipe)]
