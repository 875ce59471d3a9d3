from django.urls import path

from .views import PrintView

urlpatterns = [path("print/", PrintView.as_view())]
