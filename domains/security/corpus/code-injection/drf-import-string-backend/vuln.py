from django.utils.module_loading import import_string
from rest_framework.response import Response
from rest_framework.views import APIView


class ShippingQuote(APIView):
    def post(self, request):
        choice = request.data["carrier"]
        carrier = import_string(choice)()
        return Response({"price": carrier.quote(int(request.data["grams"]))})
