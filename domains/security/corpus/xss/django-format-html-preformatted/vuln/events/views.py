from django.http import HttpResponse
from django.utils.html import format_html


def welcome(request, guest):
    venue = "the Old Library"
    return HttpResponse(format_html(f"<p>{guest}, welcome to {{}}</p>", venue))
