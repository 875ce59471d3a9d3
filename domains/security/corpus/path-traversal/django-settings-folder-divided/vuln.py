from django.conf import settings
from django.http import Http404, HttpResponse
from django.urls import path


def export(request):
    target = (settings.EXPORT_ROOT / request.GET["name"]).resolve()
    return HttpResponse(target.read_bytes(), content_type="text/csv")


urlpatterns = [path("export/", export)]
