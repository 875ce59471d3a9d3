from django.urls import path

from .views import probe_calendar

urlpatterns = [path("calendars/probe/", probe_calendar)]
