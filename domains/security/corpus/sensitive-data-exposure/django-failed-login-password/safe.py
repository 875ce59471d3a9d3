import logging

from django.contrib.auth import authenticate, login
from django.http import JsonResponse
from django.views import View

logger = logging.getLogger(__name__)


class SignIn(View):
    def post(self, request):
        username = request.POST["username"]
        password = request.POST["password"]
        user = authenticate(request, username=username, password=password)
        if user is None:
            logger.warning("Sign-in failed for %r", username)
            return JsonResponse({"signed_in": False}, status=401)
        login(request, user)
        return JsonResponse({"signed_in": True})
