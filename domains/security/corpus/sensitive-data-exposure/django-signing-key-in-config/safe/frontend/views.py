from django.http import JsonResponse

from .config import for_browser


def client_config(request):
    return JsonResponse(for_browser())
