from django.http import JsonResponse
from django.views import View

from .spool import Job, submit


class PrintView(View):
    def post(self, request):
        job = Job(printer=request.POST["printer"], copies=int(request.POST["copies"]))
        return JsonResponse({"queued": submit(job)})
