from django.http import JsonResponse


def finish_step(request):
    step = request.POST["step"]
    request.session[step] = True
    return JsonResponse({"finished": True})
