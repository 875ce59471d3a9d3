from django.http import JsonResponse

from .models import Advert


def submit(request):
    form = request.POST.dict()
    advert = Advert.objects.create(**form)
    return JsonResponse({"id": advert.pk}, status=201)
