from django.http import JsonResponse
from django.views import View

from .formats import read_menu


class MenuImport(View):
    def post(self, request):
        dishes = read_menu(request.FILES["menu"])
        return JsonResponse({"dishes": len(dishes)})
