from pyramid.view import view_config

from stores import PriceList


@view_config(route_name="price", renderer="json")
def price(request):
    return {"prices": PriceList().prices(request.matchdict["article"])}
