from django.urls import path

from .views import try_rule

urlpatterns = [path("rules/try/", try_rule)]
