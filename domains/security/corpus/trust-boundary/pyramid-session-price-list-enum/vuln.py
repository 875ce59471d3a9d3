from pyramid.view import view_config


@view_config(route_name="price_list", request_method="POST", renderer="json")
def choose_price_list(request):
    chosen = request.POST["price_list"]
    previous = request.session.get("price_list")
    request.session["price_list"] = chosen
    request.session.pop("basket_total", None)
    return {"changed": previous != chosen}
