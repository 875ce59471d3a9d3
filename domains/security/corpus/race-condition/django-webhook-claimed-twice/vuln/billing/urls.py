from django.urls import path

from billing import views

urlpatterns = [path("hooks/stripe", views.stripe_hook)]
