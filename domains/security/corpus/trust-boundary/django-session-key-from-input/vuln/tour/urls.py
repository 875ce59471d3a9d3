from django.urls import path

from .views import finish_step

urlpatterns = [path("tour/finish/", finish_step)]
