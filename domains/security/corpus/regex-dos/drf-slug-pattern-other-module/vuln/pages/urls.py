from django.urls import path

from .views import check_slug

urlpatterns = [path("slugs/check/", check_slug)]
