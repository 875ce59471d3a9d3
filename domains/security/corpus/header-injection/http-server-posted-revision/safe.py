import re
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs


class RevisionHandler(BaseHTTPRequestHandler):
    def do_PUT(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        revision = form["revision"][0]
        if not re.fullmatch(r"[0-9a-f]{8}", revision):
            return self.send_error(400)
        self.send_response(204)
        self.send_header("ETag", '"%s"' % revision)
        self.end_headers()
