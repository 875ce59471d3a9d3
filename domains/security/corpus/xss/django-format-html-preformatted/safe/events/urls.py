from django.urls import path

from . import views

urlpatterns = [path("guests/<str:guest>/", views.welcome)]
