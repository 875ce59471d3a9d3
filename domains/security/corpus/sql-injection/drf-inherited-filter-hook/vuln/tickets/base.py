from django.db import connection
from rest_framework.response import Response
from rest_framework.views import APIView


class CountView(APIView):
    table = ""

    def condition(self):
        return "1 = 1", []

    def get(self, request):
        clause, values = self.condition()
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT count(*) FROM {self.table} WHERE {clause}", values)
            return Response({"count": cursor.fetchone()[0]})
