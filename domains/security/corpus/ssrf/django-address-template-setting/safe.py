import requests
from django.conf import settings
from django.http import JsonResponse
from django.urls import path


def forecast(request):
    return JsonResponse(requests.get(settings.FORECAST_URL.format(request.GET["town"]), timeout=5).json())


urlpatterns = [path("forecast", forecast)]
