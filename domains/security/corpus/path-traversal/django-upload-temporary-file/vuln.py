from django.http import JsonResponse
from django.urls import path


def count_rows(request):
    with open(request.POST["sheet"]) as rows:
        return JsonResponse({"rows": len(rows.readlines())})


urlpatterns = [path("rows/", count_rows)]
