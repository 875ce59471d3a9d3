from django.db import connection
from django.http import JsonResponse
from django.views import View


class Readiness(View):
    def get(self, request):
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
        except Exception:
            return JsonResponse({"ready": False, "reason": "database unavailable"}, status=503)
        return JsonResponse({"ready": True})
