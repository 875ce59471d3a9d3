from django.utils.module_loading import import_string
from rest_framework.response import Response
from rest_framework.views import APIView

CARRIERS = {"post": "carriers.post.Carrier", "courier": "carriers.courier.Carrier"}


class ShippingQuote(APIView):
    def post(self, request):
        choice = request.data["carrier"]
        carrier = import_string(CARRIERS[choice])()
        return Response({"price": carrier.quote(int(request.data["grams"]))})
