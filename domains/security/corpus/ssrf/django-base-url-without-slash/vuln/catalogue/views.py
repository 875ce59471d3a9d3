import requests
from django.http import JsonResponse
from django.views import View

SUPPLIER = "https://supplier.example.com"


class Availability(View):
    def get(self, request):
        response = requests.get(SUPPLIER + request.GET["item"], timeout=5)
        return JsonResponse({"available": response.ok})
