from rest_framework.decorators import api_view
from rest_framework.response import Response

from .patterns import SLUG


@api_view(["POST"])
def check_slug(request):
    found = SLUG.fullmatch(request.data["slug"])
    return Response({"valid": bool(found)})
