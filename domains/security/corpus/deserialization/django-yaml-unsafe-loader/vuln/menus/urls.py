from django.urls import path

from .views import MenuImport

urlpatterns = [path("menus/import/", MenuImport.as_view())]
