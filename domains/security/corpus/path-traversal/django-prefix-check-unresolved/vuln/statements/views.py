import os

from django.http import FileResponse, Http404

ARCHIVE = "/srv/statements/"


def download(request):
    location = os.path.join(ARCHIVE, request.GET["file"])
    if not location.startswith(ARCHIVE):
        raise Http404("No such statement")
    return FileResponse(open(location, "rb"), as_attachment=True)
