from django.http import JsonResponse

from .models import Product


def product_list(request):
    sort = request.GET.get("sort", "name")
    products = Product.objects.raw(f"SELECT * FROM shop_product ORDER BY {sort}")
    return JsonResponse({"names": [product.name for product in products]})
