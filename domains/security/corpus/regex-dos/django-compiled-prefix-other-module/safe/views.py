from django.http import JsonResponse
from django.views.decorators.http import require_GET

from patterns import PART_NUMBER


@require_GET
def part(request):
    found = PART_NUMBER.match(request.GET["code"])
    return JsonResponse({"known": found is not None})
