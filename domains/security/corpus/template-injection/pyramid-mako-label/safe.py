from mako.template import Template as MakoTemplate
from pyramid.view import view_config

LAYOUTS = {"short": "${product}", "full": "${product}: ${price}"}


@view_config(route_name="label", renderer="json")
def label(request):
    layout = request.GET["layout"]
    template = MakoTemplate(LAYOUTS[layout], default_filters=["h"])
    text = template.render(product="Oat milk", price="1.80")
    return {"label": text}
