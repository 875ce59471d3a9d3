from django.core.cache import cache
from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path


class Invoice(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    total = models.IntegerField()


@login_required
def totals(request):
    key = "totals"
    found = cache.get(key)
    if found is None:
        found = [each.total for each in Invoice.objects.filter(owner=request.user)]
        cache.set(key, found)
    return JsonResponse({"totals": found})


urlpatterns = [path("totals/", totals)]
