from django.urls import path

from . import views

urlpatterns = [path("availability/", views.Availability.as_view())]
