from django.urls import path

from .views import client_config

urlpatterns = [path("config.json", client_config)]
