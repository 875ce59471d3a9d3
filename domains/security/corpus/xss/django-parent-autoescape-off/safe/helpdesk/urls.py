from django.urls import path

from .views import TopicPage

urlpatterns = [path("help/", TopicPage.as_view())]
