from django.shortcuts import render

from .models import Review


def reviews(request):
    if request.method == "POST":
        Review.objects.create(body=request.POST["body"])
    return render(request, "reviews/list.html", {"reviews": Review.objects.order_by("-id")})
