from django.urls import path

from expenses import views

urlpatterns = [path("claims", views.submit), path("claims/<int:pk>/approval", views.approve)]
