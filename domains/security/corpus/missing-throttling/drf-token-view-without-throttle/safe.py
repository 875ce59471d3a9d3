from django.contrib.auth import authenticate
from django.urls import path
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView


class TokenView(APIView):
    throttle_classes = [AnonRateThrottle]

    def post(self, request):
        user = authenticate(username=request.data["username"], password=request.data["password"])
        return Response({"id": user.pk}) if user else Response(status=401)


urlpatterns = [path("token/", TokenView.as_view())]
