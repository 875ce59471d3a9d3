from django.http import JsonResponse

STEPS = {"intro": "tour_intro_done", "search": "tour_search_done"}


def finish_step(request):
    step = request.POST["step"]
    request.session[STEPS[step]] = True
    return JsonResponse({"finished": True})
