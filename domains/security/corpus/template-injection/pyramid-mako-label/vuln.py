from mako.template import Template as MakoTemplate
from pyramid.view import view_config


@view_config(route_name="label", renderer="json")
def label(request):
    layout = request.GET["layout"]
    template = MakoTemplate(layout, default_filters=["h"])
    text = template.render(product="Oat milk", price="1.80")
    return {"label": text}
