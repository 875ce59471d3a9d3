from rest_framework.decorators import api_view
from rest_framework.response import Response

from .gateway import Gateway


@api_view(["POST"])
def probe_calendar(request):
    calendar = request.data["calendar"]
    reply = Gateway().read(url="https://calendars.example.com/export", params={"calendar": calendar})
    return Response({"events": reply.text.count("BEGIN:VEVENT")})
