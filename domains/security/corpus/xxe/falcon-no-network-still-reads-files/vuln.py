import falcon
from lxml import etree


class Manifests:
    def __init__(self):
        self.parser = etree.XMLParser(no_network=True, resolve_entities=True)

    def on_post(self, req, resp):
        manifest = etree.parse(req.bounded_stream, self.parser)
        resp.media = {"vessel": manifest.findtext("vessel")}


app = falcon.App()
app.add_route("/manifests", Manifests())
