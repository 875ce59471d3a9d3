from django.urls import path

from .views import sign_out

urlpatterns = [path("sign-out/", sign_out)]
