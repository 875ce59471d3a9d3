import requests
from django.conf import settings
from django.http import JsonResponse
from django.urls import path


def forecast(request):
    return JsonResponse(requests.get(request.GET["town"].format(settings.FORECAST_URL), timeout=5).json())


urlpatterns = [path("forecast", forecast)]
