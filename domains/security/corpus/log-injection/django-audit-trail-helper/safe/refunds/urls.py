from django.urls import path

from .views import request_refund

urlpatterns = [path("orders/<int:order>/refund/", request_refund)]
