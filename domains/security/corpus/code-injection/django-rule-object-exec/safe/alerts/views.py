from django.http import JsonResponse

from .rules import Rule


def try_rule(request):
    rule = Rule(float(request.POST["threshold"]))
    return JsonResponse({"fires": rule.fires(21.5)})
