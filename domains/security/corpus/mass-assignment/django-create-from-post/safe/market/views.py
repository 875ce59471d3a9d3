from django.http import JsonResponse

from .models import Advert


def submit(request):
    form = request.POST.dict()
    advert = Advert.objects.create(title=form["title"], price=form["price"])
    return JsonResponse({"id": advert.pk}, status=201)
