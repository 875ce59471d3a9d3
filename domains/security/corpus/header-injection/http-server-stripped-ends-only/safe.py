from http import server
from urllib import parse


class PixelHandler(server.BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse.parse_qsl(parse.urlparse(self.path).query))
        campaign = query.get("campaign", "").replace("\r", "").replace("\n", "")
        self.send_response(204)
        self.send_header("X-Campaign", campaign)
        self.end_headers()
