from django.urls import path

from .views import TicketCount

urlpatterns = [path("tickets/count/", TicketCount.as_view())]
