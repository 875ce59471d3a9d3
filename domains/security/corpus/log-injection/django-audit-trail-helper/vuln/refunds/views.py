from django.http import JsonResponse

from . import trail


def request_refund(request, order):
    trail.record(f"refund of order {order}", request.POST["reason"])
    return JsonResponse({"requested": True})
