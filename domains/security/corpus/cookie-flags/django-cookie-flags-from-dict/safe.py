import secrets

from django.http import JsonResponse
from django.views import View

COOKIE_FLAGS = {"secure": True, "httponly": True, "samesite": "Lax"}


class KioskStart(View):
    def post(self, request):
        response = JsonResponse({"started": True})
        response.set_cookie("kiosk_session", secrets.token_urlsafe(32), **COOKIE_FLAGS)
        return response
