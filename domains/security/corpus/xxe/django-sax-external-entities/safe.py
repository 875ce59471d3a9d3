import xml.sax
from xml.sax.handler import ContentHandler, feature_external_ges

from django.http import JsonResponse
from django.views import View


class Waypoints(ContentHandler):
    count = 0

    def startElement(self, name, attributes):
        if name == "wpt":
            self.count += 1


class TrackUpload(View):
    def post(self, request):
        waypoints = Waypoints()
        parser = xml.sax.make_parser()
        parser.setFeature(feature_external_ges, False)
        parser.setContentHandler(waypoints)
        parser.parse(request.FILES["track"])
        return JsonResponse({"waypoints": waypoints.count})
