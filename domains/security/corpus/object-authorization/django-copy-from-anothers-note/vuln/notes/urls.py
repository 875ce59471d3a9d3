from django.urls import path

from notes import views

urlpatterns = [path("notebooks/<int:pk>/copies", views.copy_note)]
