from django.http import JsonResponse

from .models import Product

SORT_COLUMNS = {"name", "price"}


def product_list(request):
    sort = request.GET.get("sort", "name")
    if sort in SORT_COLUMNS:
        return JsonResponse({"error": "unknown column"}, status=400)
    products = Product.objects.raw(f"SELECT * FROM shop_product ORDER BY {sort}")
    return JsonResponse({"names": [product.name for product in products]})
